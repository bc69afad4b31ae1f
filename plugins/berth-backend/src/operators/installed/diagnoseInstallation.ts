import type { Subscription } from '@berth/manifests';
import type {
  HealthProblem,
  OperatorProblem,
  OperatorState,
} from '@berth/plugin-berth-common';
import type { Condition } from '../../platform/status/conditions';
import { diagnoseCatalog } from '../catalog/diagnoseCatalog';
import { describeSubscription, kubectl } from '../kubectl';
import { isServing } from '../olm/csvPhases';
import { providedBy, requiredBy } from '../olm/dependencies';
import { isManual, packageRefOf, sourceOf } from '../olm/subscriptions';
import { diagnosePlan, unpackProblem } from '../plans/diagnosePlan';
import { diagnoseCsv } from './diagnoseCsv';
import { diagnoseResolution } from './diagnoseResolution';
import { awaitsApproval, isUnderWay, type Installation } from './installations';

const ORDER = ['error', 'warning', 'info'];

const active = ({ status }: Subscription) =>
  (status?.conditions ?? []).filter(condition => condition.status === 'True');

/** Worst first. `stale` and `podFault` are from beyond OLM's objects in the namespace. */
export function diagnoseInstallation(
  installation: Installation,
  now: number,
  {
    stale = [],
    podFault,
  }: { stale?: OperatorProblem[]; podFault?: HealthProblem } = {},
): OperatorProblem[] {
  const { subscription, csvs } = installation;
  const problems: (OperatorProblem | undefined)[] = [
    ...stale,
    ...csvs.map((csv, at) =>
      diagnoseCsv(csv, {
        now,
        isUpgrade: at > 0,
        podFault: at === csvs.length - 1 ? podFault : undefined,
      }),
    ),
    ...(subscription
      ? [
          diagnoseDependencies(installation),
          ...diagnoseCatalogs(installation, subscription),
          ...active(subscription).map(condition =>
            diagnoseCondition(condition, installation, subscription),
          ),
          diagnosePlan(installation, subscription),
          holdsBack(installation, subscription),
        ]
      : [diagnoseUnsubscribed(installation)]),
  ];
  return problems
    .flatMap(problem => problem ?? [])
    .sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
}

/** Only the phase of a CSV tells whether an operator is usable. */
export function installationState(
  installation: Installation,
  [worst]: OperatorProblem[],
): OperatorState {
  const { csvs, plan } = installation;
  const running = csvs.some(isServing);
  const trouble = worst?.severity === 'info' ? undefined : worst;
  const detail = trouble?.title;
  if (trouble?.severity === 'error' && !running)
    return { level: 'broken', text: 'Failed', detail };
  if (running && csvs.length > 1) {
    const { version } = csvs.at(-1)!.spec;
    return {
      level: trouble ? 'warning' : 'waiting',
      text: 'Upgrading',
      detail: detail ?? (version && `To ${version}`),
    };
  }
  if (awaitsApproval(plan) && !running)
    return { level: 'warning', text: 'Needs approval', detail };
  if (running && missingDependencies(installation).length > 0)
    return { level: 'broken', text: 'Lacks a dependency' };
  const text = running ? 'Ready' : 'Installing';
  if (trouble) return { level: 'warning', text, detail };
  return {
    level: running ? 'ok' : 'waiting',
    text,
    detail: awaitsApproval(plan) ? 'A plan awaits approval' : undefined,
  };
}

function diagnoseUnsubscribed({
  name,
  namespace,
  leftBehind,
}: Installation): OperatorProblem | undefined {
  if (!leftBehind.includes(name)) return undefined;
  return {
    severity: 'info',
    title: 'It has no Subscription',
    cause:
      'So it gets no upgrades, and it blocks a new install of its package here.',
    remedy: 'If it was left behind, uninstall it.',
    command: kubectl`get csv ${name} -n ${namespace}`,
  };
}

/** OLM installs a Subscription's dependencies beside it, once. */
function missingDependencies({
  subscription,
  csvs,
  nearby,
  plan,
}: Installation): string[] {
  if (!subscription || plan?.status?.phase === 'Installing') return [];
  const provided = new Set(nearby.flatMap(providedBy));
  return csvs
    .slice(-1)
    .flatMap(requiredBy)
    .filter(need => !provided.has(need));
}

function diagnoseDependencies(
  installation: Installation,
): OperatorProblem | undefined {
  const { name, namespace } = installation;
  const missing = missingDependencies(installation);
  if (missing.length === 0) return undefined;
  return {
    severity: 'error',
    title: 'A dependency is missing',
    cause: `${name} requires ${missing.join(', ')}, which no operator in ${namespace} provides.`,
    remedy: `Install that in ${namespace}. OLM does not restore a dependency that was uninstalled.`,
    command: kubectl`get csv -n ${namespace}`,
  };
}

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
  installation: Installation,
  subscription: Subscription,
): OperatorProblem | undefined {
  const { plan } = installation;
  const { type, reason, message: evidence } = condition;
  const shared = { command: describeSubscription(subscription), evidence };
  switch (type) {
    case 'ResolutionFailed':
      return diagnoseResolution(condition, installation, subscription);
    case 'BundleUnpacking':
    case 'BundleUnpackFailed':
      // Both stay true after a good unpack, and only a fault has a message.
      return evidence && !isUnderWay(plan)
        ? unpackProblem(subscription, `${reason}: ${evidence}`)
        : undefined;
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
    command: describeSubscription(subscription),
  };
}
