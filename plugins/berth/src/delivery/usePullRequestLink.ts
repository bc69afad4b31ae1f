import { useRouteRef } from '@backstage/core-plugin-api';
import { addressBelow, externalRoutes } from '../routes';

/** Gives the address of a pull request's page, unless the portal leaves out the Applications pages. */
export function usePullRequestLink() {
  const base = useRouteRef(externalRoutes.applicationsLink)?.();
  return ({ cluster, id }: { cluster: string; id: string }) =>
    base && addressBelow(base, ['pull-requests', cluster, id]);
}
