import type { ReactNode } from 'react';
import { ONCE, useQuery } from '../../api/useQuery';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { useUserTokens } from '../../workloads/stream/useUserTokens';
import type { Scope } from './useHealthPages';

/** Draws `children` for all of the user's clusters, the read-only ones too. */
export function AllClusters({
  children,
}: {
  children(scope: Scope): ReactNode;
}) {
  const loaded = useQuery('listClusters', {}, ONCE);
  const clusters = [...new Set(loaded.value?.items.map(({ name }) => name))];
  const tokens = useUserTokens(clusters);
  return (
    <WhenLoaded loaded={loaded}>
      {() =>
        clusters.length > 0 ? (
          children({ clusters, tokens })
        ) : (
          <Notice severity="info" title="There is no cluster yet">
            An administrator adds one under{' '}
            <code>kubernetes.clusterLocatorMethods</code>.
          </Notice>
        )
      }
    </WhenLoaded>
  );
}
