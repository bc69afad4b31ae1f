import { useCallback } from 'react';
import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { WorkloadsResponse } from '@berth/plugin-berth-common';
import { useBackend } from '../api/useBackend';
import { useLoaded } from '../api/useLoaded';
import { Notice } from '../layout/Notice';
import { WhenLoaded } from '../layout/WhenLoaded';
import { ClusterCard } from './ClusterCard';

export function KubernetesTab() {
  const entityRef = stringifyEntityRef(useEntity().entity);
  const backend = useBackend();
  const load = useCallback(
    () =>
      backend.post<WorkloadsResponse>('/resources/workloads/query', {
        entityRef,
        auth: {},
      }),
    [backend, entityRef],
  );
  return (
    <WhenLoaded loaded={useLoaded(load)}>
      {({ items, searched }) =>
        items.length > 0 ? (
          items.map(item => <ClusterCard key={item.cluster.name} item={item} />)
        ) : (
          <Notice severity="info" title="Nothing is deployed">
            No object matches <code>{searched.labelSelector}</code> in{' '}
            {searched.namespace
              ? `the namespace ${searched.namespace}`
              : 'any namespace'}{' '}
            on {searched.clusters.join(', ') || 'any cluster'}.
          </Notice>
        )
      }
    </WhenLoaded>
  );
}
