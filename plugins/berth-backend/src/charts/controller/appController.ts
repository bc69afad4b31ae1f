import {
  keyOf,
  refOf,
  type ControllerDefinition,
  type KubeObject,
  type Live,
} from '@berth/kube';
import {
  APP,
  appDefinition,
  CATALOG,
  KINDS,
  type App,
  type LayerRules,
} from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import { AppError } from './AppError';
import { appStatus, type AppFacts } from './appStatus';
import { errorSecretName } from '../helm/explainHelm';
import { releaseKeyOf } from '../helm/History';
import type { Installer } from '../helm/Installer';
import { PAUSED_ANNOTATION } from '../kinds';
import { observeRelease } from './observeRelease';
import { observeValues } from './observeValues';
import { Readers } from './Readers';

const OWN_NAME = /-(chart-values|chart-secrets|helm-error)$/;

/** Without an `installer`, it only merges values. */
export function appController(
  rules: LayerRules,
  workerOf: (app: App) => InWorker,
  installer?: Installer,
): ControllerDefinition<App, AppFacts> {
  const { finalizer, labelsOf } = appDefinition;
  const readers = new Readers();
  const readersOf = (object: Live) => readers.of(refOf(object));
  return {
    name: 'app-controller',
    kind: APP,
    resources: { pauseAnnotation: PAUSED_ANNOTATION },
    objects: {
      scopes: [KINDS.configMap, KINDS.secret],
      labelsOf,
      // A layer that began as a copy of a result has its labels, and must not be pruned.
      ignore: ({ metadata }) => !OWN_NAME.test(metadata.name),
    },
    watches: [
      { scope: CATALOG, affected: readersOf },
      { scope: KINDS.configMap, affected: readersOf },
      {
        scope: KINDS.secret,
        affected: secret => [...readersOf(secret), ...releaseKeyOf(secret)],
      },
      {
        scope: APP,
        affected(app, cache) {
          const { name, namespace } = app.metadata;
          if (!cache.informer(APP).get(name, namespace)) {
            readers.forget(keyOf(app.metadata));
            installer?.forget(keyOf(app.metadata));
            installer?.ranges.forget(keyOf(app.metadata));
          }
          return readersOf(app);
        },
      },
    ],

    async observe(app, cache) {
      const reads = readers.begin(keyOf(app.metadata));
      const observer = { cache, reads, inWorker: workerOf(app) };
      const values = await observeValues(app, rules, observer);
      const release = await observeRelease(app, values, installer, observer);
      return { values, release };
    },
    render: (app, { values, release }) => [
      ...values.results,
      ...errorSecret(app, release.failure?.withheld),
    ],
    afterApply: {
      act(app, { release: { range, due, failure } }, context) {
        if (range) installer!.ranges.follow(app, range, context);
        if (due) installer!.install(app, due, context);
        if (failure) throw new AppError(failure.status, failure.message);
      },
    },
    report: { status: appStatus },
    finalizer: {
      name: finalizer,
      isNeeded: ({ metadata, spec }) =>
        Boolean(
          installer && (spec.name || metadata.finalizers?.includes(finalizer)),
        ),
      run: async (app, context) => installer?.uninstall(app, context),
    },
  };
}

function errorSecret(app: App, message: string | undefined): KubeObject[] {
  const metadata = {
    name: errorSecretName(app),
    namespace: app.metadata.namespace,
  };
  const secret = { ...KINDS.secret, metadata, stringData: { message } };
  return message ? [secret] : [];
}
