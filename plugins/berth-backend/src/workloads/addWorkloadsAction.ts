import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { NotFoundError } from '@backstage/errors';
import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import { entityInput, entityRefIn } from './entityInput';
import type { WorkloadsService } from './WorkloadsService';

export function addWorkloadsAction(
  actions: ActionsRegistryService,
  service: WorkloadsService,
): void {
  actions.register({
    name: 'get-kubernetes-resources-for-entity',
    title: 'Get Kubernetes resources for an entity',
    description:
      "Returns a catalog entity's Kubernetes objects and pod metrics, by cluster, with what could not be read.",
    attributes: { readOnly: true, destructive: false, idempotent: true },
    visibilityPermission: kubernetesResourcesReadPermission,
    schema: {
      input: entityInput,
      output: z =>
        z.object({
          items: z.array(z.unknown()).describe('One item for each cluster'),
        }),
    },
    async action({ credentials, input }) {
      const entity = await service.entityFor(
        credentials,
        entityRefIn(input),
        NotFoundError,
      );
      const { items } = await service.answer({
        about: entity,
        credentials,
        auth: {},
      });
      return { output: { items } };
    },
  });
}
