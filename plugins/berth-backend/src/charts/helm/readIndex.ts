import { hash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { workerTask } from '../../platform/workers/WorkerTask';
import { withoutV } from './versions';

export interface ChartVersion {
  version: string;
  url: string;
  digest?: string;
}

export interface Chart {
  description?: string;
  /** In the repository's order, which is the newest first. */
  versions: ChartVersion[];
}

/** Each `Chart` by its name, as JSON: text is quick to copy from a worker, and small to hold. */
export type ChartIndex = Map<string, string>;

interface Entry {
  version?: unknown;
  description?: unknown;
  digest?: unknown;
  urls?: unknown[];
}

export function chartIn(index: ChartIndex, name: string): Chart | undefined {
  const json = index.get(name);
  return json === undefined ? undefined : JSON.parse(json);
}

/** Gives no index if the file still has the digest that is `known`. */
export const readIndex = workerTask(
  __filename,
  function parseIfChanged(input: {
    file: Buffer;
    isZipped: boolean;
    known?: string;
  }) {
    const file = input.isZipped
      ? gunzipSync(input.file, { maxOutputLength: 64 * 2 ** 20 })
      : input.file;
    const digest = hash('sha256', file);
    const index = digest === input.known ? undefined : indexOf(file);
    return { digest, index };
  },
);

function indexOf(file: Buffer): ChartIndex {
  let entries: Record<string, Entry[] | null> | null | undefined;
  try {
    ({ entries } = load(file.toString()) as { entries: typeof entries });
  } catch {
    throw new Error('it is not YAML');
  }
  if (entries === undefined)
    throw new Error('it is not the index of a Helm repository');
  return new Map(
    Object.entries(entries ?? {}).map(([name, versions]) => [
      name,
      JSON.stringify(chartOf(Array.isArray(versions) ? versions : [])),
    ]),
  );
}

/** As Helm does, it passes over an entry that is empty or incomplete. */
function chartOf(entries: (Entry | null)[]): Chart {
  const usable = entries.filter((it): it is Entry =>
    Boolean(text(it?.version) && text(it?.urls?.[0])),
  );
  return {
    description: text(usable[0]?.description),
    versions: usable.map(({ version, urls, digest }) => ({
      version: withoutV(text(version)!),
      url: text(urls![0])!,
      digest: text(digest),
    })),
  };
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
