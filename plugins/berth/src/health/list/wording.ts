import type { HealthItem, HealthItemType } from '@berth/plugin-berth-common';

export const TYPES: Record<HealthItemType, string> = {
  Application: 'Application',
  Job: 'Job',
  Routing: 'Routing',
  HelmApp: 'Helm app',
  HelmRelease: 'Flux HelmRelease',
  OperatorApp: 'Operator app',
  Operator: 'Operator',
  Workload: 'Workload',
  Project: 'Project',
};

export function kindOf({ type, object }: HealthItem): string {
  if (type === 'Workload' || (type === 'Project' && object.namespace))
    return object.kind;
  return type === 'OperatorApp'
    ? `${TYPES[type]} (${object.kind})`
    : TYPES[type];
}

export function teamOf(entityRef: string): string {
  return entityRef.replace(/^group:(default\/)?/, '');
}

export function keyOfItem({ cluster, object }: HealthItem): string {
  const { apiVersion, kind, namespace, name } = object;
  return [cluster, apiVersion, kind, namespace, name].join(' ');
}
