import { NotAllowedError } from '@backstage/errors';
import type { Informer, Live } from '@berth/kube';
import {
  isMember,
  PAAS,
  PaasSpec,
  validatePaas,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import {
  projectCreatePermission,
  projectReadPermission,
  type ItemList,
  type ProjectOptions,
  type ProjectSummary,
} from '@berth/plugin-berth-common';
import { createAs } from '../admission/createAs';
import { refuseIfAny } from '../admission/InvalidResourceError';
import { jsonBody, manifestReader } from '../admission/manifestReader';
import type { FeatureContext } from '../FeatureContext';
import { readPaasConfig } from '../readPaasConfig';
import { stateOf } from '../stateOf';
import { rulesOf } from '../rulesOf';

const readPaas = manifestReader<Paas>(PAAS, PaasSpec, 'Cluster');

export function addProjectRoutes({
  access,
  clusters,
  router,
}: FeatureContext): void {
  router.get('/clusters/:cluster/projects', async (request, response) => {
    const caller = await access.admit(request, projectReadPermission);
    const cluster = clusters.withSelfService(request.params.cluster);
    const [paases, namespaces] = await Promise.all([
      cluster.cache.informer<Paas>(PAAS).synced(),
      cluster.cache.informer({ apiVersion: 'v1', kind: 'Namespace' }).synced(),
    ]);
    const identity = (await caller.may(cluster, { ...PAAS, verb: 'list' }))
      ? undefined
      : caller.identityIn(cluster);
    const items = paases
      .list()
      .filter(paas => !identity || isMember(paas, identity))
      .map(paas => summaryOf(paas, namespaces))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    response.json({ items } satisfies ItemList<ProjectSummary>);
  });

  router.get(
    '/clusters/:cluster/project-options',
    async (request, response) => {
      const caller = await access.admit(request, projectReadPermission);
      const cluster = clusters.withSelfService(request.params.cluster);
      const { groups = [] } = caller.identityIn(cluster);
      const canCreate = await caller.may(cluster, { ...PAAS, verb: 'create' });
      const capabilities = canCreate
        ? capabilitiesOf(await readPaasConfig(cluster.cache))
        : [];
      response.json({
        canCreate,
        capabilities,
        groups,
      } satisfies ProjectOptions);
    },
  );

  router.post(
    '/clusters/:cluster/projects',
    jsonBody,
    async (request, response) => {
      const caller = await access.admit(request, projectCreatePermission);
      const cluster = clusters.withSelfService(request.params.cluster);
      const identity = caller.identityIn(cluster);
      // The cluster refuses the write too. Asking first keeps the PaasConfig's rules from those who may not create.
      if (!(await caller.may(cluster, { ...PAAS, verb: 'create' }))) {
        throw new NotAllowedError(
          `${identity.user} may not create a Paas on ${cluster.name}; ask a platform administrator`,
        );
      }
      const paas = readPaas(request.body);
      refuseIfAny(
        validatePaas(
          paas,
          await readPaasConfig(cluster.cache),
          rulesOf(cluster),
        ),
      );
      response.status(201).json(await createAs(identity, cluster, paas));
    },
  );
}

function summaryOf(paas: Live<Paas>, namespaces: Informer): ProjectSummary {
  return {
    name: paas.metadata.name,
    namespaces: namespaces
      .list({ ownerUid: paas.metadata.uid })
      .map(({ metadata }) => metadata.name)
      .sort(),
    capabilities: Object.keys(paas.spec?.capabilities ?? {}),
    state: stateOf(paas),
  };
}

function capabilitiesOf(config: PaasConfig): ProjectOptions['capabilities'] {
  return Object.entries(config.spec.capabilities ?? {}).map(
    ([name, capability]) => ({
      name,
      fields: Object.entries(capability.custom_fields ?? {}).map(
        ([field, custom]) => ({
          name: field,
          required: custom.required ?? false,
          default: custom.default,
        }),
      ),
    }),
  );
}
