import { useRouteRef } from '@backstage/core-plugin-api';
import { clusterPath } from '../api/useBackend';
import { projectsRouteRef } from '../routes';

export const joined = (...parts: string[]) =>
  parts.map(encodeURIComponent).join('/');

export function projectRoute(cluster: string, name: string): string {
  return clusterPath(cluster, joined('projects', name));
}

/** Of one request, or of all. */
export function requestRoute(cluster: string, id?: string): string {
  return clusterPath(cluster, joined('project-requests', ...(id ? [id] : [])));
}

/** The addresses of the pages, wherever the portal has mounted them. */
export function usePages() {
  const base = useRouteRef(projectsRouteRef)();
  const on = (cluster: string) => new URLSearchParams({ cluster });
  return {
    list: (cluster: string) => `${base}?${on(cluster)}`,
    requests: (cluster: string) => `${base}/requests?${on(cluster)}`,
    create: (cluster: string) => `${base}/new?${on(cluster)}`,
    project: (cluster: string, name: string) =>
      `${base}/${joined(cluster, name)}`,
    request: (cluster: string, id: string) =>
      `${base}/requests/${joined(cluster, id)}`,
  };
}
