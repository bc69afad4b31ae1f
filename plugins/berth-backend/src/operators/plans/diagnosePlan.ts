import type { Subscription } from '@berth/manifests';
import type { OperatorProblem } from '@berth/plugin-berth-common';
import { conditionOf } from '../../platform/status/conditions';
import { kubectl } from '../kubectl';
import { isManual } from '../olm/subscriptions';
import { awaitsApproval, type Installation } from '../installed/installations';

const UNPACK_FAULTS = [
  ['DeadlineExceeded', 'Its image was not pulled within 10 minutes.'],
  ['image pull failed', 'Its image cannot be pulled.'],
  ['', 'The Job that unpacks its image failed.'],
];

export function unpackProblem(
  { spec }: Subscription,
  evidence = '',
): OperatorProblem {
  const [, cause] = UNPACK_FAULTS.find(([sign]) => evidence.includes(sign))!;
  return {
    severity: 'error',
    title: 'The bundle could not be unpacked',
    cause,
    remedy: `Give the cluster access to the image, then delete the unpack Job in ${spec.sourceNamespace}. The newest OLM retries by itself.`,
    command: kubectl`get jobs,pods -n ${spec.sourceNamespace}`,
    evidence,
  };
}

/** Why there is no plan, or why it does not complete. */
export function diagnosePlan(
  installation: Installation,
  subscription: Subscription,
): OperatorProblem | undefined {
  const { plan, namespace, neighbours } = installation;
  const { phase, message, bundleLookups = [] } = plan?.status ?? {};
  const installed = conditionOf(plan?.status, 'Installed');
  const evidence = installed?.message ?? message;
  const groupProblem = diagnoseGroups(
    installation,
    installed?.reason === 'InstallCheckFailed',
  );
  if (groupProblem && phase !== 'Failed') return { ...groupProblem, evidence };
  if (!plan) return undefined;

  const command = kubectl`describe installplan ${plan.metadata.name} -n ${namespace}`;
  if (phase === 'Failed') {
    const timeout = [
      installed,
      ...bundleLookups.flatMap(lookup => lookup.conditions ?? []),
    ]
      .map(condition => `${condition?.reason}: ${condition?.message}`)
      .find(text => text.includes('DeadlineExceeded'));
    if (timeout) return unpackProblem(subscription, timeout);
    return {
      severity: 'error',
      title: 'The install plan failed',
      cause:
        'One of its objects was refused, such as for an API version that is gone, or for instances that a new CRD does not accept.',
      remedy:
        'Mend that, then uninstall and install again: a failed plan is never retried. Instances stay.',
      command,
      evidence,
    };
  }
  if (phase === 'Installing' && message) {
    const forbidden = /forbidden|not allowed|permission/i.test(message);
    return {
      severity: 'warning',
      title: 'The install plan keeps retrying',
      cause: forbidden
        ? 'It lacks a permission, and OLM retries that for ever.'
        : 'One of its steps fails. OLM gives up after a minute.',
      remedy: forbidden
        ? "Grant the right to the OperatorGroup's service account."
        : 'Mend what the message names.',
      command,
      evidence: message,
    };
  }
  const manual = neighbours
    .filter(isManual)
    .map(({ metadata }) => metadata.name);
  if (isManual(subscription) || !(manual.length > 0 || awaitsApproval(plan)))
    return undefined;
  return {
    severity: awaitsApproval(plan) ? 'warning' : 'info',
    title: 'Held back by a Manual Subscription',
    cause:
      manual.length > 0
        ? `This one is Automatic, but ${manual.join(', ')} in ${namespace} is Manual, which makes every plan there wait for approval.`
        : `The plan was made while a Subscription in ${namespace} was Manual, and switching does not release it.`,
    remedy:
      'Approve its plans, or keep Manual operators in a namespace of their own.',
    command: kubectl`get subscriptions.operators.coreos.com -o custom-columns=NAME:.metadata.name,APPROVAL:.spec.installPlanApproval -n ${namespace}`,
  };
}

function diagnoseGroups(
  { groups, namespace, plan }: Installation,
  checkFailed: boolean,
): OperatorProblem | undefined {
  const command = kubectl`get operatorgroups -n ${namespace}`;
  if (groups.length !== 1) {
    return {
      severity: 'error',
      title:
        groups.length === 0
          ? 'There is no OperatorGroup'
          : 'There are several OperatorGroups',
      cause: `${namespace} has ${groups.length}, and OLM installs only where there is exactly one.`,
      remedy:
        groups.length === 0
          ? 'Create one, or uninstall and install again here, which does.'
          : 'Delete all but one.',
      command,
    };
  }
  const [{ spec, status }] = groups;
  const account = spec?.serviceAccountName;
  if (!account || status?.serviceAccountRef || (plan && !checkFailed))
    return undefined;
  return {
    severity: 'error',
    title: "The OperatorGroup's service account is missing",
    cause: `OLM installs as ${account}, and has not found it in ${namespace}.`,
    remedy: 'Create it, with the rights that the operator needs.',
    command: kubectl`get serviceaccount ${account} -n ${namespace}`,
  };
}
