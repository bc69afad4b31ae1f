import type { KubeObject } from '@berth/kube';

export function namespacesOf(objects: KubeObject[]): string[] {
  return [
    ...new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? [])),
  ];
}
