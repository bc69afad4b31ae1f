import { CSV_TARGETS, type Csv, type OperatorGroup } from '@berth/manifests';
import type { OperatorInstallMode } from '@berth/plugin-berth-common';

// Targets are names of namespaces, and the empty name stands for all.

export function targetsOfGroup({ spec = {}, status }: OperatorGroup): string[] {
  if (spec.targetNamespaces?.length) return spec.targetNamespaces;
  const { matchLabels = {}, matchExpressions = [] } = spec.selector ?? {};
  const selects = Object.keys(matchLabels).length + matchExpressions.length > 0;
  return selects ? (status?.namespaces ?? []) : [''];
}

/** Until OLM has placed it in a group, its own namespace. */
export function targetsOfCsv({ metadata }: Csv): string[] {
  return (metadata.annotations?.[CSV_TARGETS] ?? metadata.namespace).split(',');
}

export function covers(
  targets: string[],
  namespace: string | undefined,
): boolean {
  return (
    namespace === undefined ||
    targets.includes('') ||
    targets.includes(namespace)
  );
}

export function overlap(a: string[], b: string[]): boolean {
  return a.some(name => covers(b, name)) || b.some(name => covers(a, name));
}

/** The modes that a CSV must support, the main one first. None if the targets are never valid. */
export function modesFor(
  targets: string[],
  home: string,
): OperatorInstallMode[] {
  if (targets.length === 1) {
    if (targets[0] === '') return ['AllNamespaces'];
    return [targets[0] === home ? 'OwnNamespace' : 'SingleNamespace'];
  }
  if (targets.length === 0 || targets.includes('')) return [];
  return targets.includes(home)
    ? ['MultiNamespace', 'OwnNamespace']
    : ['MultiNamespace'];
}

export function describeTargets(targets: string[]): string {
  return targets.includes('')
    ? 'all namespaces'
    : targets.join(', ') || 'no namespace';
}
