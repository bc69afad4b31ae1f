import { keyOf, type Live, type PassContext } from '@berth/kube';
import type { App } from '@berth/manifests';
import type { ChartRepositories } from './ChartRepositories';
import type { Failure } from './explainHelm';
import { digestOf, type ChartQuery } from './WantedRelease';

const AGAIN_MS = { found: 60_000, failed: 10_000 };

interface Search {
  asked: string;
  version?: string;
  failure?: Failure;
  isDue?: boolean;
}

/** Finds the newest version within each App's range, in the background, so that no reconcile waits for a repository. */
export class VersionRanges {
  private readonly searches = new Map<string, Search>();

  constructor(
    private readonly repositories: Pick<ChartRepositories, 'resolve'>,
  ) {}

  /** How the last search for this range ended. */
  foundFor(app: Live<App>, query: ChartQuery): Search | undefined {
    const search = this.searches.get(keyOf(app.metadata));
    return search?.asked === askedIn(query) ? search : undefined;
  }

  /** Searches unless that was just done, and wakes the App with the result and when the next search is due. */
  follow(app: Live<App>, query: ChartQuery, context: PassContext): void {
    const key = keyOf(app.metadata);
    const last = this.foundFor(app, query);
    if (last && !last.isDue) return;
    const search: Search = { ...last, asked: askedIn(query), isDue: false };
    this.searches.set(key, search);
    const note = (news: Partial<Search>) => {
      Object.assign(search, news);
      if (this.searches.get(key) === search) context.wake(key);
    };
    void this.repositories
      .resolve(query)
      .then(
        version => note({ version, failure: undefined }),
        failure => note({ failure }),
      )
      .then(() =>
        setTimeout(
          () => note({ isDue: true }),
          search.failure ? AGAIN_MS.failed : AGAIN_MS.found,
        ).unref(),
      );
  }

  forget(key: string): void {
    this.searches.delete(key);
  }
}

function askedIn({ catalog: { metadata, spec }, chart, version }: ChartQuery) {
  return digestOf(keyOf(metadata), JSON.stringify(spec), chart, version);
}
