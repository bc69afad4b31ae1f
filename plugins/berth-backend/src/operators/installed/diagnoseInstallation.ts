import type { Subscription } from '@berth/manifests';
import type {
  OperatorProblem,
  OperatorState,
} from '@berth/plugin-berth-common';
import type { Condition } from '../../platform/status/conditions';
import { diagnoseCatalog } from '../catalog/diagnoseCatalog';
import { kubectl } from '../kubectl';
import { isManual, packageRefOf, sourceOf } from '../olm/subscriptions';
import { diagnoseCsv } from './diagnoseCsv';
import { diagnosePlan, unpackProblem } from './diagnosePlan';
import { awaitsApproval, type Installation } from './installations';

const ORDER = ['error', 'warning', 'info'];

const active = ({ status }: Subscription) =>
  (status?.conditions ?? []).filter(condition => condition.status === 'True');

/** Worst first. */
export function diagnoseInstallation(
  installation: Installation,
): OperatorProblem[] {
  const { subscription, csvs, name, namespace } = installation;
  const problems: (OperatorProblem | undefined)[] = [
    ...csvs.map(diagnoseCsv),
    ...(subscription
      ? [
          ...diagnoseCatalogs(installation, subscription),
          ...active(subscription).map(condition =>
            diagnoseCondition(condition, installation, subscription),
          ),
          diagnosePlan(installation, subscription),
          holdsBack(installation, subscription),
        ]
      : [
          {
            severity: 'info' as const,
            title: 'It has no Subscription',
            cause:
              'So it gets no upgrades, and it blocks a new install of its package here.',
            remedy:
              'If it was left behind, uninstall it. Some parts of OLM itself are installed this way.',
            command: kubectl`get csv ${name} -n ${namespace}`,
          },
        ]),
  ];
  return problems
    .flatMap(problem => problem ?? [])
    .sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
}

/** Only the phase of the CSV tells whether an operator is usable. */
export function installationState(
  { csvs, plan }: Installation,
  [worst]: OperatorProblem[],
): OperatorState {
  const running = csvs[0]?.status?.phase === 'Succeeded';
  const trouble = worst?.severity === 'info' ? undefined : worst;
  if (trouble?.severity === 'error' && !running)
    return { level: 'broken', text: 'Failed', detail: trouble.title };
  if (awaitsApproval(plan) && !running)
    return { level: 'warning', text: 'Needs approval' };
  const text = running ? 'Ready' : 'Installing';
  if (trouble) return { level: 'warning', text, detail: trouble.title };
  return {
    level: running ? 'ok' : 'waiting',
    text,
    detail: awaitsApproval(plan) ? 'A plan awaits approval' : undefined,
  };
}

const describeCommand = ({ metadata }: Subscription) =>
  kubectl`describe subscriptions.operators.coreos.com ${metadata.name} -n ${metadata.namespace}`;

function diagnoseCatalogs(
  { catalogs }: Installation,
  subscription: Subscription,
): OperatorProblem[] {
  const { source, sourceNamespace } = subscription.spec;
  const problems = catalogs.flatMap(catalog => diagnoseCatalog(catalog) ?? []);
  const command = kubectl`get catalogsources -n ${sourceNamespace}`;
  if (!sourceOf(catalogs, packageRefOf(subscription))) {
    problems.push({
      severity: 'error',
      title: 'Its catalog is missing',
      cause: `There is no catalog ${sourceNamespace}/${source} that this namespace can see.`,
      remedy: 'Add the catalog again, or install the package from another.',
      command,
    });
  }
  const unhealthy = active(subscription).find(
    ({ type }) => type === 'CatalogSourcesUnhealthy',
  );
  if (unhealthy && problems.length === 0) {
    problems.push({
      severity: 'warning',
      title: 'A catalog is unhealthy',
      cause: 'OLM cannot use one of the catalogs that this namespace sees.',
      remedy: "Look at the catalogs' pods and images.",
      command,
      evidence: unhealthy.message,
    });
  }
  return problems;
}

function diagnoseCondition(
  condition: Condition,
  { plan }: Installation,
  subscription: Subscription,
): OperatorProblem | undefined {
  const { type, reason, message: evidence } = condition;
  const shared = { command: describeCommand(subscription), evidence };
  switch (type) {
    case 'ResolutionFailed':
      return {
        severity: 'error',
        title: 'OLM cannot work out what to install',
        ...shared,
        ...explainResolution(condition, subscription.metadata.namespace),
      };
    case 'BundleUnpackFailed':
      return unpackProblem(subscription, `${reason}: ${evidence}`);
    case 'InstallPlanFailed':
    case 'InstallPlanMissing':
      // A plan that is still there explains itself.
      return plan
        ? undefined
        : {
            severity: 'warning',
            title: 'Its install plan is gone',
            cause:
              'The Subscription refers to a plan that failed or was deleted.',
            remedy:
              'If the operator is not ready, uninstall and install again. Instances stay.',
            ...shared,
          };
    case 'PackageDeprecated':
    case 'ChannelDeprecated':
    case 'BundleDeprecated':
      return {
        severity: 'info',
        title: `The ${type.replace('Deprecated', '').toLowerCase()} is deprecated`,
        cause: 'Its publisher no longer supports it.',
        remedy: 'Move to what the message recommends.',
        ...shared,
      };
    default:
      return undefined;
  }
}

function explainResolution(
  { reason, message = '' }: Condition,
  namespace: string,
) {
  const spread = `Every Subscription in ${namespace} gets this message, and it names the one at fault.`;
  if (reason === 'ErrorPreventedResolution') {
    return {
      cause:
        'A catalog that this namespace sees cannot be reached, and that stops all resolution.',
      remedy: 'Mend or remove that catalog.',
      command: kubectl`get catalogsources --all-namespaces`,
    };
  }
  if (message.includes('no operators found')) {
    return {
      cause: `A Subscription names a catalog, package, channel or starting version that does not exist. ${spread}`,
      remedy: 'Switch its channel, or uninstall it and install again.',
      command: kubectl`get packagemanifests -n ${namespace}`,
    };
  }
  if (message.includes('not referenced by a subscription')) {
    const name =
      /clusterserviceversion (\S+) exists and is not referenced/.exec(
        message,
      )?.[1];
    return {
      cause: `A CSV was left behind by an earlier Subscription. ${spread}`,
      remedy: `Delete ${name ?? 'that CSV'}. Instances stay, and OLM installs it again.`,
      command: name
        ? kubectl`delete csv ${name} -n ${namespace}`
        : kubectl`get csv -n ${namespace}`,
    };
  }
  return {
    cause: `The operators' requirements cannot all be met. ${spread}`,
    remedy:
      'Add a catalog that has the missing dependency, or uninstall the operator at fault.',
  };
}

function holdsBack(
  { neighbours, namespace }: Installation,
  subscription: Subscription,
): OperatorProblem | undefined {
  const held = neighbours
    .filter(other => !isManual(other))
    .map(({ metadata }) => metadata.name);
  if (!isManual(subscription) || held.length === 0) return undefined;
  return {
    severity: 'info',
    title: 'It holds back other operators',
    cause: `It is Manual, so every plan in ${namespace} waits for approval, also those of ${held.join(', ')}.`,
    remedy: 'Switch it to Automatic, or keep it in a namespace of its own.',
    command: describeCommand(subscription),
  };
}
