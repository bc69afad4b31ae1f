import { messageOf } from '@berth/kube';
import { whyNotInstallable, type App } from '@berth/manifests';
import { within } from '../../platform/caching/within';
import type { Cluster } from '../../platform/clusters';
import type { Visit } from '../../platform/http/Visit';
import type { ChartRepositories } from '../helm/ChartRepositories';
import { isRange, withoutV } from '../helm/versions';
import { PREVIEW_CHANGE, type ChangeInput } from '../values/previewChange';
import type { Sighting } from '../values/sightLayers';
import type { AppView } from './AppView';

/** A repository that is slow or down does not hold back an edit. */
const PULL_MS = 5_000;

export interface Proposal extends Pick<
  ChangeInput,
  'field' | 'added' | 'edited'
> {
  /** Absent for a new App. */
  now?: AppView;
  next: AppView;
  /** Of `next`, as they would be. */
  sightings: Sighting[];
  rest?: Partial<ChangeInput['rest']>;
}

export type ReviewChange = ReturnType<typeof changeReviewer>;

/**
 * Compares a proposal with what runs, and checks it against the chart's schema. It gives the
 * `AppLayerChange` as JSON. Call it only once a dry run has shown that the caller may make the change.
 */
export function changeReviewer(
  repositoriesOf: (cluster: Cluster) => ChartRepositories,
) {
  const pull = async (
    { app, catalog, cluster }: AppView,
    version = app.spec.version,
  ) => {
    const { name: chart } = app.spec;
    if (!chart || !catalog || whyNotInstallable(app)) return {};
    const wanted = { catalog, chart, version: withoutV(version!) };
    const pulled = repositoriesOf(cluster).pullNewest(wanted);
    return within(PULL_MS, 'The repository', pulled).then(
      archive => ({ archive }),
      error => ({ failure: error as Error }),
    );
  };
  const chartOf = ({ spec }: App, version = spec.version) =>
    `${spec.catalog} ${spec.name} ${withoutV(version ?? '')}`;

  return async (
    visit: Visit,
    { now, next, sightings, rest, ...what }: Proposal,
  ): Promise<Buffer> => {
    const running = now?.app.status?.version;
    const keepsVersion = now && chartOf(now.app) === chartOf(next.app);
    const isSettled = keepsVersion && isRange(next.app.spec.version ?? '');
    const [was, will]: { archive?: Uint8Array; failure?: Error }[] =
      await Promise.all([
        now ? pull(now, running) : {},
        pull(next, isSettled ? running : undefined),
      ]);
    return visit.inWorker(PREVIEW_CHANGE, {
      ...what,
      app: next.app,
      before: { sightings: (await now?.results()) ?? [], archive: was.archive },
      after: { sightings, archive: will.archive },
      isOtherChart: Boolean(
        now && !isSettled && chartOf(now.app, running) !== chartOf(next.app),
      ),
      rest: {
        otherApps: [],
        unseenApps: 0,
        unchecked: will.failure && messageOf(will.failure),
        ...rest,
      },
    });
  };
}
