import { useRouteRef } from '@backstage/core-plugin-api';
import type { DeployableKind, DeployableRef } from '@berth/plugin-berth-common';
import { clusterPath } from '../api/useBackend';
import { applicationsRouteRef } from '../routes';

export interface Address extends DeployableRef {
  cluster: string;
}

/** What a sentence calls each kind. */
export const NOUNS: Record<DeployableKind, string> = {
  Application: 'application',
  SKIPJob: 'job',
  Routing: 'routing',
};

const joined = (...parts: string[]) => parts.map(encodeURIComponent).join('/');

export function routeOf({ cluster, namespace, kind, name }: Address): string {
  return clusterPath(cluster, `deployables/${joined(namespace, kind, name)}`);
}

/** The addresses of the pages, wherever the portal has mounted them. */
export function usePages() {
  const base = useRouteRef(applicationsRouteRef)();
  return {
    list: (cluster: string) => `${base}?${new URLSearchParams({ cluster })}`,
    create: (cluster: string, kind: DeployableKind) =>
      `${base}/new?${new URLSearchParams({ cluster, kind })}`,
    detail: ({ cluster, namespace, kind, name }: Address) =>
      `${base}/${joined(cluster, namespace, kind.toLowerCase(), name)}`,
  };
}
