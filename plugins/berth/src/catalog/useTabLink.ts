import { configApiRef, useApi, useRouteRef } from '@backstage/core-plugin-api';
import {
  entityRouteParams,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { addressBelow } from '../routes';

/** Gives the address of an entity's Kubernetes tab. */
export function useTabLink() {
  const entityRoute = useRouteRef(entityRouteRef);
  // No route ref can name a tab, since the page above it has parameters.
  const tab =
    useApi(configApiRef).getOptionalString('berth.paths.kubernetesTab') ??
    'kubernetes';
  return (entity: Parameters<typeof entityRouteParams>[0]) =>
    addressBelow(
      entityRoute(entityRouteParams(entity)),
      tab.split('/').filter(Boolean),
    );
}
