import { useRouteRef } from '@backstage/core-plugin-api';
import { addressBelow, routes } from '../routes';

export function usePages() {
  return projectPages(useRouteRef(routes.projects)());
}

/** The addresses of the pages, where they are mounted at `base`. */
export function projectPages(base: string) {
  return {
    list: (cluster: string) => addressBelow(base, [], { cluster }),
    requests: (cluster: string) =>
      addressBelow(base, ['requests'], { cluster }),
    create: (cluster: string) => addressBelow(base, ['new'], { cluster }),
    project: (cluster: string, name: string) =>
      addressBelow(base, [cluster, name]),
    request: (cluster: string, id: string) =>
      addressBelow(base, ['requests', cluster, id]),
  };
}
