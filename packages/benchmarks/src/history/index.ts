import { DatabaseSync } from 'node:sqlite';
import { refOf } from '@berth/kube';
import { withCleanup, type OnExit } from '@berth/local-cluster';
import type { HistoryPage } from '@berth/plugin-berth-common';
import { scratchFolder } from '../harness';
import { load } from '../load';
import { converge } from '../reconcile/converge';
import { Fleet, until } from '../reconcile/Fleet';
import { report } from '../report';
import { binding } from '../objects';
import { SERVICE_HEADERS, startBackend } from '../startBackend';

const SIZE = Number(process.argv[2] ?? 1_000);
const PAGE = 25;

function start(
  fleet: Fleet,
  directory: string,
  history: boolean,
  mode: string,
) {
  const local = {
    history,
    controllers: { applications: { mode } },
    identity: { services: { benchmark: 'reader' } },
  };
  return startBackend(
    fleet.cluster,
    { clusters: { local }, history: { maxEntries: 1_000_000 } },
    { database: { client: 'better-sqlite3', connection: { directory } } },
  );
}

const rowsIn = (db: DatabaseSync) =>
  Number(db.prepare('select count(*) as n from berth_history').get()!.n);

/** Repeats the recorded rows, so that every object's history grows alike. */
function growTo(db: DatabaseSync, rows: number): void {
  const columns = 'place, subject, kind, type, at, write_id, content, after';
  const copy = db.prepare(
    `insert into berth_history (id, ${columns})
     select printf('copy-%d-%d', ?, seq), ${columns} from berth_history order by seq limit ?`,
  );
  db.exec('pragma cache_size = -500000');
  for (let has = rowsIn(db); has < rows; has = rowsIn(db))
    copy.run(has, rows - has);
}

async function firstPageMs(fleet: Fleet, directory: string): Promise<number> {
  const backend = await start(fleet, directory, true, 'observe');
  const request = {
    url: `${backend.url}/api/kubernetes/clusters/local/history/query`,
    method: 'POST',
    headers: SERVICE_HEADERS,
    body: JSON.stringify({ objects: [refOf(fleet.apps[0])], limit: PAGE }),
  };
  try {
    await until(async () => {
      const reply = await fetch(request.url, request);
      if (reply.status < 500 && !reply.ok) throw new Error(await reply.text());
      return ((await reply.json()) as HistoryPage).items?.length === PAGE;
    });
    const ask = (seconds: number) =>
      load(() => request, { concurrency: 1, seconds });
    await ask(4);
    return (await ask(3)).medianMs;
  } finally {
    await backend.stop();
  }
}

async function main(onExit: OnExit): Promise<void> {
  const folder = scratchFolder();
  onExit(folder.remove);
  const convergeMs = async (fleet: Fleet, history: boolean) => {
    const directory = folder.path(history ? 'on' : 'off');
    return (
      await converge(fleet, () => start(fleet, directory, history, 'active'))
    ).ms;
  };
  const without = await Fleet.with(SIZE, fleet => convergeMs(fleet, false));
  await Fleet.with(SIZE, async fleet => {
    const recording = await convergeMs(fleet, true);
    const db = new DatabaseSync(folder.path('on/kubernetes.sqlite'));
    const recorded = rowsIn(db);
    if (recorded < SIZE) throw new Error(`Only ${recorded} rows were recorded`);
    console.log(
      `${SIZE} Applications: ${(without / 1_000).toFixed(1)} s without history, ${(recording / 1_000).toFixed(1)} s with it, ${recorded} rows`,
    );
    report('time to converge, over that without history', recording / without, {
      atMost: 1.1,
    });

    await fleet.cluster.client.create(binding('reader', 'cluster-admin'));
    const times = [];
    for (const rows of [100_000, 1_000_000]) {
      growTo(db, rows);
      times.push(await firstPageMs(fleet, folder.path('on')));
      console.log(`${rows} rows: ${times.at(-1)!.toFixed(2)} ms`);
    }
    report('first page at a million rows, over 100,000', times[1] / times[0], {
      atMost: 1.5,
    });
  });
}

void withCleanup(main);
