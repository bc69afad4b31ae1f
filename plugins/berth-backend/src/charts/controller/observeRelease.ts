import { keyOf, type Live, type ObjectRef, type WatchCache } from '@berth/kube';
import { APP, whyNotInstallable, type App } from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import type { Failure } from '../helm/explainHelm';
import { History } from '../helm/History';
import type { Installer } from '../helm/Installer';
import type { Deployed } from '../helm/releaseRecord';
import { wantedRelease, type WantedRelease } from '../helm/WantedRelease';
import { whyWaiting } from './dependencies';
import type { MergedValues } from './observeValues';

export interface ReleaseFacts {
  /** The word for `status.release.status`. */
  status: string;
  reason: string;
  /** What runs, if Berth installed it. */
  deployed?: Deployed;
  /** What Helm has to install now. */
  due?: WantedRelease;
  /** Of the last attempt at `due`. */
  failure?: Failure;
}

/** Where the App's release stands, against the values that were just merged. */
export async function observeRelease(
  app: Live<App>,
  { catalog, forHelm }: MergedValues,
  context: {
    cache: WatchCache;
    installer?: Installer;
    inWorker: InWorker;
    reads(ref: ObjectRef): void;
  },
): Promise<ReleaseFacts> {
  const { cache, installer, reads } = context;
  if (!installer)
    return {
      status: 'values-merged',
      reason: 'Berth installs no charts in this cluster',
    };
  const [apps, history] = await Promise.all([
    cache.informer<App>(APP).synced(),
    History.inCache(app, cache),
  ]);
  const deployed = await history.deployedIn(cache, context.inWorker);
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

  const due = wantedRelease(app, catalog!, forHelm);
  if (history.holds(due)) {
    installer.forget(keyOf(app.metadata));
    return { deployed, status: 'deployed', reason: '' };
  }
  const { namespace } = app.metadata;
  const waiting = whyWaiting(app, name => {
    reads({ ...APP, name, namespace });
    return apps.get(name, namespace);
  });
  if (waiting) return { deployed, status: 'waiting', reason: waiting };
  return {
    deployed,
    due,
    failure: installer.failureOf(app, due.digest),
    status: deployed ? 'pending-upgrade' : 'pending-install',
    reason: `Helm is to install ${due.chart} ${due.version}`,
  };
}
