import { keyOf, type Live } from '@berth/kube';
import { APP, whyNotInstallable, type App } from '@berth/manifests';
import type { Failure } from '../helm/explainHelm';
import { History } from '../helm/History';
import type { Installer } from '../helm/Installer';
import type { Deployed } from '../helm/releaseRecord';
import { isRange, newestIn, withoutV } from '../helm/versions';
import {
  wantedRelease,
  type ChartQuery,
  type WantedRelease,
} from '../helm/WantedRelease';
import { whyWaiting } from './dependencies';
import type { MergedValues, Observer } from './observeValues';

export interface ReleaseFacts {
  /** The word for `status.release.status`. */
  status: string;
  reason: string;
  /** What runs, if Berth installed it. */
  deployed?: Deployed;
  /** What Helm has to install now. */
  due?: WantedRelease;
  /** The App's range of versions, which has to be followed. */
  range?: ChartQuery;
  /** Of the last attempt at `due`. */
  failure?: Failure;
}

/** Where the App's release stands, against the values that were just merged. */
export async function observeRelease(
  app: Live<App>,
  { catalog, forHelm }: MergedValues,
  installer: Installer | undefined,
  { cache, inWorker, reads }: Observer,
): Promise<ReleaseFacts> {
  if (!installer)
    return {
      status: 'values-merged',
      reason: 'Berth installs no charts in this cluster',
    };
  const [apps, history] = await Promise.all([
    cache.informer<App>(APP).synced(),
    History.inCache(app, cache),
  ]);
  const deployed = await history.deployedIn(cache, inWorker);
  if (!app.spec.name)
    return {
      deployed,
      status: 'values-merged',
      reason: 'The App names no chart',
    };
  const refusal = whyNotInstallable(app);
  if (refusal) return { deployed, status: 'not-installed', reason: refusal };
  if (history.conflict)
    return { deployed, status: 'already-exists', reason: history.conflict };

  const query = {
    catalog: catalog!,
    chart: app.spec.name,
    version: withoutV(app.spec.version!),
  };
  const range = isRange(query.version) ? query : undefined;
  const found = range && installer.ranges.foundFor(app, range);
  const status = deployed ? 'pending-upgrade' : 'pending-install';
  const version = range
    ? (found?.version ??
      newestIn(range.version, [withoutV(deployed?.version ?? '')]))
    : query.version;
  const due = version && wantedRelease({ ...query, version }, forHelm);
  if (found?.failure)
    return { deployed, range, status, reason: '', failure: found.failure };
  if (due && history.holds(due)) {
    installer.forget(keyOf(app.metadata));
    return { deployed, range, status: 'deployed', reason: '' };
  }
  // What runs stands in for the search only to say that nothing is due.
  if (!due || (range && !found?.version))
    return {
      deployed,
      range,
      status,
      reason: `Berth looks for the newest ${query.chart} within ${query.version}`,
    };
  const { namespace } = app.metadata;
  const waiting = whyWaiting(app, name => {
    reads({ ...APP, name, namespace });
    return apps.get(name, namespace);
  });
  if (waiting) return { deployed, range, status: 'waiting', reason: waiting };
  return {
    deployed,
    range,
    due,
    failure: installer.failureOf(app, due.digest),
    status,
    reason: `Helm is to install ${due.chart} ${due.version}`,
  };
}
