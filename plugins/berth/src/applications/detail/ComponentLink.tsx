import { Link } from '@backstage/core-components';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { useKeyedQuery } from '../../api/useQuery';
import { useTabLink } from '../../catalog/useTabLink';

/** The Component follows its Application by some seconds, and a link to it would be dead until then. */
export function ComponentLink({
  name,
  namespace,
}: {
  name: string;
  namespace: string;
}) {
  const catalog = useApi(catalogApiRef);
  const tabOf = useTabLink();
  const load = async () =>
    (
      await catalog.getEntities({
        filter: [
          {
            kind: 'Component',
            'metadata.name': name,
            'metadata.namespace': namespace,
          },
          // A registered one takes the place of the catalog module's.
          {
            kind: 'Component',
            'metadata.annotations.backstage.io/kubernetes-id': name,
            'metadata.annotations.backstage.io/kubernetes-namespace': namespace,
          },
        ],
        fields: ['kind', 'metadata.name', 'metadata.namespace'],
      })
    ).items;
  const { value, error } = useKeyedQuery(['component', namespace, name], load, {
    isFinal: entities => entities.length > 0,
  });
  const found = value?.[0];
  if (error) return <>The catalog cannot be read</>;
  if (!found) return <>{value ? 'No Component found' : 'Loading…'}</>;
  return <Link to={tabOf(found)}>Kubernetes tab</Link>;
}
