import { randomBytes } from 'node:crypto';
import {
  groupOf,
  messageOf,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';
import {
  CSV,
  INSTALL_PLAN,
  SUBSCRIPTION,
  type BundledCsv,
  type InstallPlan,
  type InstallStep,
  type OperatorGroup,
  type Subscription,
} from '@berth/manifests';
import { install } from '../install';
import { groupOfApi, ownedBy } from './bundles';
import { referenceTo } from './referenceTo';
import type { Choice } from './resolve';
import { objectsOf, readUnpacked, unpack } from './unpackedBundles';
import { writeStatus } from './writeStatus';

const RBAC = 'rbac.authorization.k8s.io/v1';
const VERBS = {
  view: ['get', 'list', 'watch'],
  edit: ['create', 'update', 'patch', 'delete'],
};

export async function createPlan(
  client: KubeClient,
  subscriptions: Subscription[],
  choices: Choice[],
): Promise<InstallPlan> {
  const { namespace } = subscriptions[0].metadata;
  const manual = subscriptions.some(
    ({ spec }) => spec.installPlanApproval === 'Manual',
  );
  const steps: InstallStep[] = [];
  for (const choice of choices)
    steps.push(...stepsOf(choice, namespace, await unpack(client, choice)));
  const plan: InstallPlan = await client.create({
    ...INSTALL_PLAN,
    metadata: {
      name: `install-${randomBytes(3).toString('hex')}`,
      namespace,
      ownerReferences: subscriptions.map(referenceTo),
    },
    spec: {
      clusterServiceVersionNames: choices.map(
        ({ bundle }) => bundle.csv.metadata.name,
      ),
      approval: manual ? 'Manual' : 'Automatic',
      approved: !manual,
    },
  });
  return writeStatus(client, plan, {
    phase: manual ? 'RequiresApproval' : 'Installing',
    catalogSources: [],
    plan: steps,
  });
}

/** Creates the objects of an approved plan: in one pass its CSVs, and in the next what they require. */
export async function runPlan(
  client: KubeClient,
  plan: InstallPlan,
  groups: OperatorGroup[],
): Promise<void> {
  const { phase = '', plan: steps = [] } = plan.status ?? {};
  if (
    !plan.spec?.approved ||
    !['RequiresApproval', 'Installing'].includes(phase)
  )
    return;
  const report = (next: string, reason?: string, message?: string) =>
    writeStatus(client, plan, {
      phase: next,
      catalogSources: [],
      plan: reason
        ? steps
        : steps.map(step => ({ ...step, status: 'Created' })),
      conditions: [
        {
          type: 'Installed',
          status: reason ? 'False' : 'True',
          reason,
          message,
        },
      ],
    });
  if (groups.length !== 1) {
    const message =
      groups.length === 0
        ? 'no operator group found that is managing this namespace'
        : `more than one operator group(s) are managing this namespace count=${groups.length}`;
    await report('Installing', 'InstallCheckFailed', message);
    return;
  }
  const isCsv = ({ kind }: { kind: string }) => kind === CSV.kind;
  const isFirstPass = steps.every(({ status }) => status === 'Unknown');
  const objects: KubeObject[] = [];
  try {
    for (const text of new Set(steps.map(step => step.resource.manifest!))) {
      const manifest = JSON.parse(text);
      objects.push(
        ...(manifest.catalogSourceName
          ? objectsOf(
              await readUnpacked(client, manifest),
              plan.metadata.namespace,
            )
          : [manifest]),
      );
    }
    await install(
      client,
      objects.filter(each => isCsv(each) === isFirstPass),
    );
  } catch (error) {
    await report('Failed', 'InstallComponentFailed', messageOf(error));
    return;
  }
  if (isFirstPass) {
    await writeStatus(client, plan, {
      phase: 'Installing',
      catalogSources: [],
      plan: steps.map(step =>
        isCsv(step.resource) ? { ...step, status: 'Created' } : step,
      ),
    });
    return;
  }
  await install(
    client,
    objects.flatMap(object =>
      object.kind === CSV.kind ? apiRoles(object as BundledCsv) : [],
    ),
  );
  for (const object of objects.filter(
    ({ kind }) => kind === SUBSCRIPTION.kind,
  )) {
    const { metadata, spec } = object as Subscription;
    const added: Subscription = await client.get({
      ...SUBSCRIPTION,
      ...metadata,
    });
    await writeStatus(
      client,
      added,
      {
        currentCSV: spec.startingCSV,
        installPlanRef: { name: plan.metadata.name },
      },
      'lastUpdated',
    );
  }
  await report('Complete');
}

function stepsOf(
  choice: Choice,
  namespace: string,
  pointer: string,
): InstallStep[] {
  const { bundle, catalog, packageName, channel, subscription } = choice;
  const { csv } = bundle;
  const { name: source, namespace: sourceNamespace = '' } = catalog.metadata;
  const dependency = {
    ...SUBSCRIPTION,
    metadata: {
      name: [packageName, channel, source, sourceNamespace].join('-'),
      namespace,
    },
    spec: {
      name: packageName,
      channel,
      source,
      sourceNamespace,
      startingCSV: csv.metadata.name,
      installPlanApproval: 'Automatic',
    },
  };
  const objects: KubeObject[] = [
    ...objectsOf(bundle, namespace),
    ...(subscription ? [] : [dependency]),
  ];
  return objects.map(object => ({
    resolving: csv.metadata.name,
    status: 'Unknown',
    resource: {
      group: groupOf(object.apiVersion),
      version: object.apiVersion.split('/').at(-1)!,
      kind: object.kind,
      name: object.metadata.name,
      manifest: object === dependency ? JSON.stringify(object) : pointer,
      sourceName: source,
      sourceNamespace,
    },
  }));
}

/** Adds an operator's kinds to the `view` and `edit` roles, and so to `admin`. */
function apiRoles(csv: BundledCsv): KubeObject[] {
  return ownedBy(csv).flatMap(api =>
    Object.entries(VERBS).map(([role, verbs]) => ({
      apiVersion: RBAC,
      kind: 'ClusterRole',
      metadata: {
        name: `${api.name}-${api.version}-${role}`,
        labels: {
          [`rbac.authorization.k8s.io/aggregate-to-${role}`]: 'true',
          'olm.managed': 'true',
        },
      },
      rules: [
        {
          apiGroups: [groupOfApi(api)],
          resources: [api.name.split('.')[0]],
          verbs,
        },
      ],
    })),
  );
}
