import type { OperatorPlan } from '@berth/plugin-berth-common';
import {
  isMap,
  SUBSCRIPTION,
  type InstallPlan,
  type InstallStep,
} from '@berth/manifests';
import { jsonMapIn } from '../../platform/lenientJson';
import { listIn } from '../olm/describedApis';
import { csvNamesOf } from '../olm/subscriptions';
import { awaitsApproval, type Installation } from './installations';

/** The manifests of its steps stay behind, since one may be a Secret. */
export function describePlan(
  plan: InstallPlan,
  { subscription, neighbours }: Installation,
): OperatorPlan {
  const steps = plan.status?.plan ?? [];
  const names = [
    ...(plan.spec?.clusterServiceVersionNames ?? []),
    ...steps.map(step => step.resolving),
  ];
  const operators = [...new Set(names)].map(csv => {
    const own = steps.filter(step => step.resolving === csv);
    const subscribes = own.some(
      ({ resource }) => resource.kind === SUBSCRIPTION.kind,
    );
    const forNeighbour =
      !subscribes && neighbours.flatMap(csvNamesOf).includes(csv);
    const other = forNeighbour ? 'neighbour' : 'dependency';
    return {
      csv,
      role:
        subscription && csvNamesOf(subscription).includes(csv)
          ? 'requested'
          : other,
      objects: own.map(step => ({
        kind: step.resource.kind,
        name: step.resource.name,
        status: step.status,
        grants: grantsOf(step),
      })),
    } as const;
  });
  return {
    name: plan.metadata.name,
    phase: plan.status?.phase || 'Planning',
    awaitsApproval: awaitsApproval(plan),
    operators,
  };
}

/** A step may hold a pointer to a ConfigMap in place of the role, and then has no rules to show. */
function grantsOf({ resource }: InstallStep): string[] | undefined {
  if (!['Role', 'ClusterRole'].includes(resource.kind)) return undefined;
  const role = jsonMapIn(resource.manifest);
  if (!role?.rules) return undefined;
  return listIn(role.rules)
    .filter(isMap)
    .map(({ verbs, apiGroups, resources, nonResourceURLs }) => {
      const targets = listIn(apiGroups).flatMap(group =>
        listIn(resources).map(name => (group ? `${name}.${group}` : name)),
      );
      return `${listIn(verbs).join(', ')}: ${[...targets, ...listIn(nonResourceURLs)].join(', ')}`;
    });
}
