import type { IncomingHttpHeaders } from 'node:http';
import { messageOf } from '@berth/kube';
import { LRUCache } from 'lru-cache';
import { Recent } from '../../platform/caching/Recent';
import { remembered } from '../../platform/remembered';
import type { Workers } from '../../platform/workers/Workers';
import { AppError } from '../controller/AppError';
import {
  addressIn,
  download,
  RefusedDownload,
  withoutCredentials,
} from './download';
import { readIndex, type ChartIndex } from './readIndex';
import { digestOf } from './WantedRelease';

const TIMING = {
  reuseMs: 60_000,
  /** After a fetch, a repository is left alone for this long, or for `restFactor` times what the fetch took. */
  restMs: 2_000,
  restFactor: 10,
};
const MAX_BYTES = 64 * 2 ** 20;
/** All indexes are one tenant of the pool, so they never hold more than one worker. */
const TURN = { tenant: 'chart indexes' };

interface Parsed {
  index: ChartIndex;
  digest: string;
  /** The headers that ask for the file only if it has changed. */
  validators: Record<string, string>;
}

/** The last fetch of one index. After a failure, `parsed` only serves to revalidate. */
interface Fetched {
  parsed?: Parsed;
  failure?: AppError;
  endedAt: number;
  restMs: number;
}

/** The indexes of Helm repositories, by the repository's URL. All callers share each fetch, also one that fails. */
export class ChartIndexes {
  private readonly fetched = new LRUCache<string, Fetched>({
    maxSize: MAX_BYTES,
    // An index that is larger than all the room is held alone, since the alternative is a fetch for each App.
    sizeCalculation: ({ parsed }) => Math.min(bytesOf(parsed), MAX_BYTES),
  });
  private readonly fetching = new Map<string, Promise<Fetched>>();
  private readonly searches: Recent<unknown>;

  constructor(
    private readonly workers: Pick<Workers, 'run'>,
    private readonly timing = TIMING,
  ) {
    this.searches = new Recent(timing.reuseMs);
  }

  /** Throws an `AppError`. */
  async get(url: string): Promise<ChartIndex> {
    let last = this.fetched.get(url);
    if (
      !last ||
      isOlder(last, last.failure ? last.restMs : this.timing.reuseMs)
    )
      last = await this.refresh(url);
    if (last.failure) throw last.failure;
    return last.parsed!.index;
  }

  /** For something that the index lacks, and that may just have been published. It earns one early fetch in each period of reuse. */
  async getAgain(url: string, missing: string): Promise<ChartIndex> {
    const last = this.fetched.get(url);
    if (last && isOlder(last, last.restMs))
      await this.searches.get(digestOf(url, missing), async () => {
        await this.refresh(url);
      });
    return this.get(url);
  }

  private refresh(url: string): Promise<Fetched> {
    return remembered(this.fetching, url, () =>
      this.fetch(url).finally(() => this.fetching.delete(url)),
    );
  }

  private async fetch(url: string): Promise<Fetched> {
    const startedAt = performance.now();
    let { parsed } = this.fetched.get(url) ?? {};
    let failure: AppError | undefined;
    try {
      parsed = await this.revalidate(url, parsed);
    } catch (error) {
      failure = new AppError(
        'index-not-found',
        `Cannot read the index of ${withoutCredentials(url)}: ${messageOf(error)}`,
      );
    }
    const endedAt = performance.now();
    const { reuseMs, restMs: least, restFactor } = this.timing;
    const earned = restFactor * (endedAt - startedAt);
    const restMs = Math.min(Math.max(least, earned), reuseMs);
    const fetched = { parsed, failure, endedAt, restMs };
    this.fetched.set(url, fetched);
    return fetched;
  }

  private async revalidate(url: string, known?: Parsed): Promise<Parsed> {
    const reply = await download(addressIn(url, 'index.yaml'), {
      'accept-encoding': 'gzip',
      ...known?.validators,
    }).catch(error => {
      if (known && error instanceof RefusedDownload && error.status === 304)
        return undefined;
      throw error;
    });
    if (!reply) return known!;
    const { file, headers } = reply;
    const isZipped = headers['content-encoding'] === 'gzip';
    const { digest, index = known!.index } = await this.workers.run(
      readIndex,
      { file, isZipped, known: known?.digest },
      TURN,
    );
    return { index, digest, validators: validatorsOf(headers) };
  }
}

function validatorsOf({
  etag,
  date,
  'last-modified': modified,
}: IncomingHttpHeaders): Record<string, string> {
  if (etag) return { 'if-none-match': etag };
  // A time has whole seconds, so a file from this very second can change again unnoticed.
  return modified && modified !== date ? { 'if-modified-since': modified } : {};
}

function isOlder({ endedAt }: Fetched, ms: number): boolean {
  return performance.now() - endedAt >= ms;
}

function bytesOf(parsed?: Parsed): number {
  let bytes = 1_024;
  for (const [name, json] of parsed?.index ?? [])
    bytes += 100 + 2 * (name.length + json.length);
  return bytes;
}
