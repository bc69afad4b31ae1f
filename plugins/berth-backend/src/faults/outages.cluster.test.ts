import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sleep } from '@berth/kube';
import { eventually, kubeconfigFor } from '@berth/local-cluster';
import fc from 'fast-check';
import {
  FULL,
  Rig,
  SEED,
  startFaultCluster,
  TIMEOUT_MS,
} from './__testUtils__/Rig';
import { SUBJECTS } from './__testUtils__/subjects';
import { Tenant } from './__testUtils__/Tenant';

jest.setTimeout(TIMEOUT_MS);

const folder = mkdtempSync(join(tmpdir(), 'berth-faults-'));
const kubeconfig = join(folder, 'kubeconfig');
const status = (code, headers) => ({
  status: code,
  headers,
  body: { kind: 'Status', code, message: 'injected' },
});

let cluster;
let rig;
let undisturbed;

async function rotateToken({ url }) {
  const token = await cluster.tokenFor({
    name: 'berth',
    namespace: 'berth-system',
  });
  writeFileSync(kubeconfig, kubeconfigFor({ url }, { token }));
  return token;
}

/** Takes one tenant of each subject from its first spec to its second, with `disturb` around the edit. */
async function editAll(disturb, expected) {
  const tenants = SUBJECTS.map(subject => new Tenant(cluster.client, subject));
  const each = act => Promise.all(tenants.map(act));
  await each(tenant =>
    tenant.prepare().then(() => tenant.set(tenant.subject.first)),
  );
  await rig.settle(() => each(tenant => tenant.isReady()));
  await disturb(() => each(tenant => tenant.set(tenant.subject.second)));
  const states = await rig.settle(async () => {
    await each(tenant => tenant.isReady());
    const found = await each(tenant => tenant.snapshot());
    if (expected) expect(found).toEqual(expected);
    return found;
  }, 120_000);
  rig.fault = undefined;
  await each(tenant => tenant.leave());
  await rig.settle(() => each(tenant => tenant.isGone()));
  return states;
}

beforeAll(async () => {
  cluster = await startFaultCluster();
  rig = await Rig.start(cluster, SUBJECTS, async proxy => {
    await rotateToken(proxy);
    return { kubeconfig };
  });
  undisturbed = await editAll(edit => edit());
});
afterAll(async () => {
  await rig.stop();
  await cluster.stop();
  rmSync(folder, { recursive: true });
});

/** For some seconds, one request in three meets one of the faults, and watches keep being cut. */
const storm =
  (faults, seed = SEED) =>
  async edit => {
    const draws = fc.sample(fc.nat(faults.length * 3 - 1), {
      seed,
      numRuns: 1_000,
      unbiased: true,
    });
    let drawn = 0;
    rig.fault = () => faults[draws[drawn++ % draws.length]];
    await edit();
    for (let round = 0; round < (FULL ? 6 : 2); round++) {
      rig.proxy.dropWatches();
      await sleep(1_000);
    }
    rig.fault = undefined;
  };

const FAULTS = [
  status(429, { 'Retry-After': '1' }),
  status(500),
  'reset',
  'lose-reply',
];

const QUICK = {
  '429s, 500s, cut connections and lost replies': storm(FAULTS),
  async 'expired watches and a rotated token'(edit) {
    rig.proxy.stallWatches();
    await edit();
    const token = await rotateToken(rig.proxy);
    const expired = new Set();
    rig.fault = ({ watch, path, token: sent }) => {
      if (sent !== token) return status(401);
      return watch && !expired.has(path) && expired.add(path)
        ? status(410)
        : undefined;
    };
    rig.proxy.dropWatches();
  },
};

const SLOW = {
  '429s': storm([FAULTS[0]]),
  '500s': storm([FAULTS[1]]),
  'lost replies': storm([FAULTS[3]]),
  'another storm': storm(FAULTS, SEED + 1),
  async 'watches that stall without a word'(edit) {
    rig.proxy.stallWatches();
    await edit();
  },
  async 'a restart of the API server'(edit) {
    await edit();
    await cluster.restartApiServer();
  },
};

it.each(Object.entries({ ...QUICK, ...(FULL && SLOW) }))(
  'converges after %s',
  async (_name, disturb) => {
    expect(await editAll(disturb, undisturbed)).toHaveLength(SUBJECTS.length);
  },
);

it.each(SUBJECTS.filter(({ namespace }) => !namespace))(
  "readies a $title while another tenant's writes hang and its backlog is long",
  async subject => {
    const [busy, other] = [
      new Tenant(cluster.client, subject),
      new Tenant(cluster.client, subject),
    ];
    await Promise.all([busy.prepare(), other.prepare()]);
    let hanging = 0;
    rig.fault = ({ method, path }) =>
      method !== 'GET' && path.includes(busy.name) && ++hanging
        ? 'hang'
        : undefined;
    const { metadata, ...manifest } = busy.manifest(subject.first);
    const backlog = Array.from({ length: 40 }, (_, index) => ({
      ...metadata,
      name: `busy-${index}`,
    }));
    await Promise.all(
      backlog.map(each =>
        cluster.client.create({ ...manifest, metadata: each }),
      ),
    );
    await eventually(() => expect(hanging).toBeGreaterThanOrEqual(8));

    // Taken in order, the backlog would last five deadlines of 15 s.
    await other.set(subject.first);
    await eventually(() => other.isReady());
    const { items } = await cluster.client.list(subject.kind, {
      namespace: metadata.namespace,
    });
    expect(items.filter(item => item.status?.conditions)).toEqual([]);
    await Promise.all(
      backlog.map(each => cluster.client.delete({ ...subject.kind, ...each })),
    );
  },
);
