import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listenOnLoopback, LOOPBACK } from './loopback';

export interface ChartRepository {
  url: string;
  /** What it serves, by file name. */
  files: Map<string, Buffer>;
  stop(): void;
}

/** A Helm repository on loopback, with each chart's folder packed by `helm` in each of its versions. */
export async function startChartRepository(
  charts: { folder: string; versions: string[] }[],
): Promise<ChartRepository> {
  const files = new Map<string, Buffer>();
  const packed = await mkdtemp(join(tmpdir(), 'berth-charts-'));
  const helm = (...args: string[]) => promisify(execFile)('helm', args);
  try {
    for (const { folder, versions } of charts)
      for (const version of versions)
        await helm(
          'package',
          folder,
          '--version',
          version,
          '--destination',
          packed,
        );
    await helm('repo', 'index', packed);
    for (const name of await readdir(packed))
      files.set(name, await readFile(join(packed, name)));
  } finally {
    await rm(packed, { recursive: true, force: true });
  }
  const server = createServer((request, response) => {
    const file = files.get(request.url!.slice(1));
    response.writeHead(file ? 200 : 404).end(file);
  });
  return {
    url: `http://${LOOPBACK}:${await listenOnLoopback(server)}/`,
    files,
    stop: () => server.close().closeAllConnections(),
  };
}
