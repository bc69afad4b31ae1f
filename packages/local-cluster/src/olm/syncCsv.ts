import { refOf, type KubeClient, type KubeObject } from '@berth/kube';
import {
  CSV_TARGETS,
  KINDS,
  type Csv,
  type OperatorGroup,
} from '@berth/manifests';
import { install } from '../install';
import { ownedBy, requiredBy } from './bundles';
import { referenceTo } from './referenceTo';
import { writeStatus } from './writeStatus';

type Deployment = KubeObject & { status?: { availableReplicas?: number } };

/** OLM waits five minutes. */
const INSTALL_TIMEOUT_MS = 15_000;

/** `['']` means all namespaces. */
export function targetsOf({ spec }: OperatorGroup): string[] {
  return spec?.targetNamespaces?.length ? spec.targetNamespaces : [''];
}

/** Moves a CSV to the phase that its surroundings call for. Resolves with it, unless it is gone. */
export async function syncCsv(
  client: KubeClient,
  found: Csv,
  { csvs, groups }: { csvs: Csv[]; groups: OperatorGroup[] },
): Promise<Csv | undefined> {
  const { name, namespace = '' } = found.metadata;
  let csv = found;
  const enter = (phase: string, reason: string, message: string, more = {}) =>
    writeStatus(client, csv, { phase, reason, message, ...more });

  const successor = csvs.find(({ spec }) =>
    [spec.replaces, ...(spec.skips ?? [])].includes(name),
  );
  if (successor?.status?.phase === 'Succeeded') {
    await client.delete(refOf(csv));
    return undefined;
  }
  if (successor)
    return enter(
      'Replacing',
      'BeingReplaced',
      `being replaced by csv: ${successor.metadata.name}`,
    );
  if (groups.length === 0)
    return enter(
      'Failed',
      'NoOperatorGroup',
      'csv in namespace with no operatorgroups',
    );
  if (groups.length > 1)
    return enter(
      'Failed',
      'TooManyOperatorGroups',
      'csv created in namespace with multiple operatorgroups',
    );

  const targets = targetsOf(groups[0]);
  const mode = modeOf(targets, namespace);
  if (
    !csv.spec.installModes?.some(each => each.type === mode && each.supported)
  )
    return enter(
      'Failed',
      'UnsupportedOperatorGroup',
      `${mode} InstallModeType not supported`,
    );
  if (csv.metadata.annotations?.[CSV_TARGETS] !== targets.join()) {
    const annotations = {
      [CSV_TARGETS]: targets.join(),
      'olm.operatorGroup': groups[0].metadata.name,
      'olm.operatorNamespace': namespace,
    };
    csv = await client.patch<Csv>(refOf(csv), {
      type: 'merge',
      body: { metadata: { annotations } },
    });
  }

  const requirementStatus = await requirementsOf(client, csv);
  if (requirementStatus.some(({ status }) => status !== 'Present')) {
    return enter(
      'Pending',
      'RequirementsNotMet',
      "one or more requirements couldn't be found",
      { requirementStatus },
    );
  }
  const waitingFor = await deploy(client, csv);
  if (!waitingFor)
    return enter(
      'Succeeded',
      'InstallSucceeded',
      'install strategy completed with no errors',
    );
  const message = `deployment ${waitingFor} has no available replica`;
  const { phase, reason } = csv.status ?? {};
  if (phase === 'Succeeded' || reason === 'ComponentUnhealthy')
    return enter('Failed', 'ComponentUnhealthy', message);
  return Date.now() - Date.parse(csv.metadata.creationTimestamp!) >
    INSTALL_TIMEOUT_MS
    ? enter('Failed', 'InstallCheckFailed', `install timeout: ${message}`)
    : enter('Installing', 'InstallWaiting', message);
}

function modeOf(targets: string[], home: string): string {
  if (targets.length > 1) return 'MultiNamespace';
  if (targets[0] === '') return 'AllNamespaces';
  return targets[0] === home ? 'OwnNamespace' : 'SingleNamespace';
}

function requirementsOf(client: KubeClient, csv: Csv) {
  const group = 'apiextensions.k8s.io';
  const kind = 'CustomResourceDefinition';
  return Promise.all(
    [...ownedBy(csv), ...requiredBy(csv)].map(async ({ name }) => {
      const crd = await client.find({ apiVersion: `${group}/v1`, kind, name });
      const status = crd ? 'Present' : 'NotPresent';
      const message = crd ? 'CRD is present' : 'CRD is not present';
      return { group, version: 'v1', kind, name, status, message };
    }),
  );
}

/** Resolves with the name of a Deployment that is not available. One that was scaled down stays so. */
async function deploy(
  client: KubeClient,
  csv: Csv,
): Promise<string | undefined> {
  const { namespace, uid } = csv.metadata;
  let waitingFor: string | undefined;
  for (const { name, spec } of csv.spec.install?.spec?.deployments ?? []) {
    const live = await client.find<Deployment>({
      ...KINDS.deployment,
      name,
      namespace,
    });
    const own = live?.metadata.ownerReferences?.[0].uid === uid;
    if (!own) {
      const metadata = {
        name,
        namespace,
        labels: { 'olm.owner': csv.metadata.name },
        ownerReferences: [referenceTo(csv)],
      };
      await install(client, [{ ...KINDS.deployment, metadata, spec }]);
    }
    if (!own || !live?.status?.availableReplicas) waitingFor = name;
  }
  return waitingFor;
}
