import type { Csv } from '@berth/manifests';
import type {
  HealthProblem,
  OperatorProblem,
} from '@berth/plugin-berth-common';
import { kubectl } from '../kubectl';
import { hasGoneDown } from '../olm/csvPhases';

const GROUP_FAULTS = new Map([
  ['NoOperatorGroup', ['Its namespace has no OperatorGroup.', 'Create one.']],
  [
    'TooManyOperatorGroups',
    ['Its namespace has several OperatorGroups.', 'Delete all but one.'],
  ],
  [
    'UnsupportedOperatorGroup',
    [
      'It does not support the install mode that the OperatorGroup asks for.',
      'Change the targets of the group, or install the operator in another namespace.',
    ],
  ],
  [
    'NoTargetNamespaces',
    [
      'The OperatorGroup selects no namespace.',
      'Correct its selector, or label a namespace.',
    ],
  ],
  [
    'InterOperatorGroupOwnerConflict',
    [
      'Another operator provides the same APIs for some of the same namespaces.',
      'Uninstall one of the two, or keep their target namespaces apart.',
    ],
  ],
]);

/** A plan creates the CSV first, and what that requires in the seconds after. */
const ARRIVAL_MS = 60_000;

const DOWN = 'The operator is not running';
const STUCK = 'The new version does not start';

/** Such a problem has a deeper cause, which the rules for pods may find. */
export const isAboutPods = ({ title }: OperatorProblem) =>
  [DOWN, STUCK].includes(title);

interface Circumstances {
  now: number;
  isUpgrade?: boolean;
  /** What health found in its Deployments. */
  podFault?: HealthProblem;
}

export function deploymentsOf({ spec }: Csv): string[] {
  return (spec.install?.spec?.deployments ?? []).map(({ name }) => name);
}

/** The operator's own pods are not ready. */
export function unavailableProblem(
  deployments: string[],
  namespace: string,
): OperatorProblem {
  return {
    severity: 'error',
    title: DOWN,
    cause: `Its Deployment ${deployments.join(', ')} in ${namespace} is not available.`,
    remedy:
      'Look at its pods: an image that cannot be pulled, a crash and a full quota are the usual reasons.',
    command: `${kubectl`describe deployment ${deployments} -n ${namespace}`} && ${kubectl`get pods -n ${namespace}`}`,
  };
}

export function diagnoseCsv(
  csv: Csv,
  { now, isUpgrade, podFault }: Circumstances,
): OperatorProblem | undefined {
  const { name, namespace, creationTimestamp } = csv.metadata;
  const {
    phase,
    reason = '',
    message: evidence,
    requirementStatus = [],
  } = csv.status ?? {};
  const describe = kubectl`describe csv ${name} -n ${namespace}`;
  const unavailable = {
    ...unavailableProblem(deploymentsOf(csv), namespace),
    ...(isUpgrade && { title: STUCK }),
    evidence,
    ...(podFault && {
      cause: podFault.cause,
      remedy: podFault.nextStep,
      evidence: podFault.evidence,
    }),
  };
  if (phase === 'Succeeded')
    return podFault && { ...unavailable, title: podFault.title };

  const groupFault = GROUP_FAULTS.get(reason);
  if (groupFault) {
    return {
      severity: 'error',
      title: 'The OperatorGroup does not fit',
      cause: groupFault[0],
      remedy: groupFault[1],
      command: kubectl`get operatorgroups -o yaml -n ${namespace}`,
      evidence,
    };
  }
  if (reason === 'RequirementsNotMet') {
    if (
      phase === 'Pending' &&
      now - Date.parse(creationTimestamp ?? '') < ARRIVAL_MS
    )
      return undefined;
    const missing = requirementStatus.filter(
      ({ status }) => status !== 'Present',
    );
    return {
      severity: 'warning',
      title: 'Requirements are not met',
      cause: `${name} waits for ${missing.map(each => `${each.kind} ${each.name}`).join(', ') || 'what it requires'}.`,
      remedy:
        'Install what is missing, or the operator that provides it. OLM then goes on by itself.',
      command: describe,
      evidence:
        missing
          .map(each =>
            `${each.name}: ${each.status}. ${each.message ?? ''}`.trim(),
          )
          .join('\n') || evidence,
    };
  }
  if (phase !== 'Replacing' && hasGoneDown(csv)) return unavailable;
  if (reason === 'InstallWaiting')
    return podFault
      ? unavailable
      : { ...unavailable, severity: 'info', title: 'The operator is starting' };
  if (reason === 'OperatorConditionNotUpgradeable') {
    return {
      severity: 'warning',
      title: 'The running version refuses the upgrade',
      cause: 'It has told OLM that it is not safe to replace now.',
      remedy:
        'Let it finish, or do what its OperatorCondition asks. The upgrade then goes on.',
      command: kubectl`get operatorconditions -o yaml -n ${namespace}`,
      evidence,
    };
  }
  if (phase !== 'Failed') return undefined;
  return {
    severity: 'error',
    title: 'The operator has failed',
    cause: `OLM gives the reason ${reason || 'Unknown'}.`,
    remedy:
      'Mend what its message names. A failed operator recovers by itself.',
    command: describe,
    evidence,
  };
}
