import { refOf, type KubeClient, type KubeObject } from '@berth/kube';
import {
  CSV_TARGETS,
  KINDS,
  type Csv,
  type OperatorGroup,
} from '@berth/manifests';
import type { IDeployment } from 'kubernetes-models/apps/v1';
import { install } from '../install';
import { timestamp } from '../simulated-node/pod';
import { ownedBy, requiredBy } from './bundles';
import { referenceTo } from './referenceTo';
import { writeStatus } from './writeStatus';

type Deployment = KubeObject & IDeployment;

interface Lack {
  why: string;
  isFinal: boolean;
}

/** OLM waits five minutes. */
const INSTALL_TIMEOUT_MS = 15_000;
const MAX_CONDITIONS = 20;

/** `['']` means all namespaces. */
export function targetsOf({ spec }: OperatorGroup): string[] {
  return spec?.targetNamespaces?.length ? spec.targetNamespaces : [''];
}

/** Moves a CSV one phase toward what its surroundings call for. Resolves with it, unless it is gone. */
export async function syncCsv(
  client: KubeClient,
  found: Csv,
  { csvs, groups }: { csvs: Csv[]; groups: OperatorGroup[] },
): Promise<Csv | undefined> {
  const { name, namespace = '' } = found.metadata;
  let csv = found;
  const enter = (phase: string, reason: string, message: string, more = {}) => {
    const { conditions = [], ...last } = csv.status ?? {};
    const isSame = last.phase === phase && last.reason === reason;
    const lastTransitionTime =
      last.phase === phase ? last.lastTransitionTime : timestamp(Date.now());
    const next = { phase, reason, message, lastTransitionTime };
    return writeStatus(client, csv, {
      ...next,
      ...more,
      conditions: isSame
        ? conditions
        : [...conditions, next].slice(-MAX_CONDITIONS),
    });
  };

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
  const lack = await deploy(client, csv);
  if (!lack)
    return enter(
      'Succeeded',
      'InstallSucceeded',
      'install strategy completed with no errors',
    );
  if (lack.isFinal)
    return enter('Failed', 'InstallCheckFailed', `install failed: ${lack.why}`);
  // An operator that is down is Failed for a moment only, and is then installed again and again.
  const message = `installing: ${lack.why}`;
  const { phase, lastTransitionTime = '' } = csv.status ?? {};
  if (phase === 'Succeeded')
    return enter('Failed', 'ComponentUnhealthy', message);
  if (phase === 'Failed') return enter('Pending', 'NeedsReinstall', message);
  return phase === 'Installing' &&
    Date.now() - Date.parse(lastTransitionTime) > INSTALL_TIMEOUT_MS
    ? enter('Failed', 'InstallCheckFailed', 'install timeout')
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

/** Resolves with why a Deployment does not count as installed. One that was scaled down stays so. */
async function deploy(client: KubeClient, csv: Csv): Promise<Lack | undefined> {
  const { namespace, uid } = csv.metadata;
  let lack: Lack | undefined;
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
    lack ??= lackOf(name, own ? live : undefined);
  }
  return lack;
}

function lackOf(name: string, live?: Deployment): Lack | undefined {
  const {
    observedGeneration = 0,
    replicas = 0,
    updatedReplicas = 0,
    availableReplicas,
    conditions = [],
  } = live?.status ?? {};
  const lack = (what: string, isFinal = false) => ({
    why: `deployment "${name}" ${what}`,
    isFinal,
  });
  if (observedGeneration < (live?.metadata.generation ?? 1))
    return lack('has a spec that is not observed yet');
  if (conditions.some(({ reason }) => reason === 'ProgressDeadlineExceeded'))
    return lack('exceeded its progress deadline', true);
  if (replicas > updatedReplicas)
    return lack('waiting for outdated replica(s) to be terminated');
  return availableReplicas ? undefined : lack('not available');
}
