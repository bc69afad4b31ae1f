import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import type { WorkloadsResponse } from '@berth/plugin-berth-common';
import { jsonBody } from '../admission/manifestReader';
import type { FeatureContext } from '../FeatureContext';
import { readObjectTypes } from './objectTypes';
import { readWorkloads } from './readWorkloads';
import { searchOf } from './searchOf';

export function registerWorkloads(context: FeatureContext): void {
  const { access, catalog, clusters, router, tabSources: sources } = context;
  const objectTypes = readObjectTypes(context.config);
  context.permissionsRegistry.addPermissions([
    kubernetesResourcesReadPermission,
  ]);

  router.post(
    '/resources/workloads/query',
    jsonBody,
    async (request, response) => {
      const caller = await access.admit(
        request,
        kubernetesResourcesReadPermission,
      );
      const entityRef = readEntityRef(request.body.entityRef);
      const entity = await catalog.getEntityByRef(entityRef, {
        credentials: caller.credentials,
      });
      if (!entity)
        throw new InputError(`entityRef ${entityRef} is not in the catalog`);

      const search = searchOf(entity);
      const located = clusters.of(entity);
      const items = await Promise.all(
        located.map(cluster =>
          readWorkloads(cluster, { caller, search, objectTypes, sources }),
        ),
      );
      response.json({
        items: items.filter(
          item =>
            item.errors.length > 0 ||
            item.resources.some(group => group.resources.length > 0),
        ),
        searched: {
          labelSelector: search.selector.toString(),
          namespaces: search.namespace ? [search.namespace] : [],
          clusters: located.map(({ name }) => name),
        },
      } satisfies WorkloadsResponse);
    },
  );
}

function readEntityRef(entityRef: unknown): string {
  try {
    return stringifyEntityRef(
      parseEntityRef(typeof entityRef === 'string' ? entityRef : ''),
    );
  } catch {
    throw new InputError(
      'entityRef is missing or malformed; write it like component:default/web',
    );
  }
}
