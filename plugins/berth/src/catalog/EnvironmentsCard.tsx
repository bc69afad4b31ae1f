import { RELATION_OWNED_BY } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { EnvironmentGrid } from '../delivery/EnvironmentGrid';

/** A Component's row of its project's grid. One that is registered by hand is found by its namespace, or else its owner. */
export function EnvironmentsCard() {
  const { metadata, relations } = useEntity().entity;
  const { annotations = {} } = metadata;
  const project = annotations['berth.dev/project'];
  const query = {
    project,
    name: project
      ? metadata.title
      : (annotations['backstage.io/kubernetes-id'] ?? metadata.name),
    namespace: /^[a-z0-9-]*[a-z0-9]/.exec(
      annotations['backstage.io/kubernetes-namespace'] ?? '',
    )?.[0],
    team: relations?.find(({ type }) => type === RELATION_OWNED_BY)?.targetRef,
  };
  return <EnvironmentGrid query={query} />;
}
