import { keyOf, type Informer, type Live } from '@berth/kube';
import {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  APPLICATION,
  ApplicationSpec,
  PAAS,
  PAAS_LABEL,
  subjectsOf,
  validateApplication,
  type Application,
  type Paas,
} from '@berth/manifests';
import {
  applicationCreatePermission,
  applicationReadPermission,
  type ApplicationOptions,
  type ApplicationSummary,
  type ItemList,
} from '@berth/plugin-berth-common';
import { groupEntityRef } from '../access/identity';
import { writableNamespaces } from '../access/writableNamespaces';
import { createAs } from '../admission/createAs';
import { refuseIfAny } from '../admission/InvalidResourceError';
import { jsonBody, manifestReader } from '../admission/manifestReader';
import type { FeatureContext } from '../FeatureContext';
import { stateOf } from '../stateOf';

const readApplication = manifestReader<Application>(
  APPLICATION,
  ApplicationSpec,
  'Namespaced',
);
const NAMESPACE_NAME = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

export function addApplicationRoutes({
  access,
  clusters,
  router,
}: FeatureContext): void {
  router.get('/clusters/:cluster/applications', async (request, response) => {
    const caller = await access.admit(request, applicationReadPermission);
    const cluster = clusters.withSelfService(request.params.cluster);
    const [applications, namespaces, paases] = await Promise.all([
      cluster.cache.informer<Application>(APPLICATION).synced(),
      cluster.cache.informer({ apiVersion: 'v1', kind: 'Namespace' }).synced(),
      cluster.cache.informer<Paas>(PAAS).synced(),
    ]);
    const all = applications.list();
    const allowed = await caller.namespacesWith(
      cluster,
      { ...APPLICATION, verb: 'list' },
      all.map(app => app.metadata.namespace),
    );
    const items = all
      .filter(app => allowed.has(app.metadata.namespace))
      .map(app => {
        const group = owningGroup(app, namespaces, paases);
        return {
          ...summaryOf(app),
          owner: group && groupEntityRef(group, cluster.settings.identity),
        };
      })
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    response.json({ items } satisfies ItemList<ApplicationSummary>);
  });

  router.get(
    '/clusters/:cluster/application-options',
    async (request, response) => {
      const caller = await access.admit(request, applicationCreatePermission);
      const cluster = clusters.withSelfService(request.params.cluster);
      response.json({
        namespaces: await writableNamespaces(caller, cluster, APPLICATION),
      } satisfies ApplicationOptions);
    },
  );

  router.post(
    '/clusters/:cluster/applications',
    jsonBody,
    async (request, response) => {
      const caller = await access.admit(request, applicationCreatePermission);
      const cluster = clusters.withSelfService(request.params.cluster);
      const identity = caller.identityIn(cluster);
      const app = readApplication(request.body);
      const misplaced = NAMESPACE_NAME.test(app.metadata.namespace!)
        ? []
        : [
            {
              field: 'metadata.namespace',
              message: 'is not the name of a namespace',
            },
          ];
      refuseIfAny([...misplaced, ...validateApplication(app)]);
      response.status(201).json(await createAs(identity, cluster, app));
    },
  );
}

function summaryOf(app: Live<Application>): ApplicationSummary {
  const { name, namespace = '' } = app.metadata;
  return {
    name,
    namespace,
    image: app.spec?.image,
    state: stateOf(app),
    labelSelector: `${APP_NAME_LABEL}=${name},${APP_NAMESPACE_LABEL}=${namespace}`,
  };
}

function owningGroup(
  app: Application,
  namespaces: Informer,
  paases: Informer<Paas>,
): string | undefined {
  const paas = paases.get(
    namespaces.get(app.metadata.namespace!)?.metadata.labels?.[PAAS_LABEL] ??
      '',
  );
  if (!paas) return undefined;
  const subjects = Object.keys(paas.spec?.groups ?? {}).flatMap(key =>
    subjectsOf(paas, key),
  );
  return subjects.find(({ kind }) => kind === 'Group')?.name;
}
