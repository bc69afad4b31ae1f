import type { ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import { useSearchParams } from 'react-router-dom';
import { ONCE, useQuery } from '../api/useQuery';
import { Choice } from './Choice';
import { Notice } from './Notice';
import { PageFrame, type PageFrameProps } from './PageFrame';
import { WhenLoaded } from './WhenLoaded';

interface ClusterPageProps extends Omit<
  PageFrameProps,
  'subtitle' | 'children'
> {
  subtitle: string;
  children(cluster: string): ReactNode;
}

/**
 * A page about the self-service cluster that `?cluster=` names, or else the
 * first. With a `parent` it is about one thing there, and offers no other cluster.
 */
export function ClusterPage({
  subtitle,
  children,
  ...frame
}: ClusterPageProps) {
  const loaded = useQuery('listSelfServiceClusters', {}, ONCE);
  const [query, setQuery] = useSearchParams();
  const clusters = loaded.value?.items ?? [];
  const cluster = (
    clusters.find(({ name }) => name === query.get('cluster')) ?? clusters.at(0)
  )?.name;
  const choice = cluster && clusters.length > 1 && !frame.parent && (
    <Box mb={2}>
      <Choice
        label="Cluster"
        value={cluster}
        options={clusters.map(({ name, title }) => [name, title ?? name])}
        onChange={name =>
          setQuery({ ...Object.fromEntries(query), cluster: name })
        }
      />
    </Box>
  );
  return (
    <PageFrame
      {...frame}
      subtitle={
        frame.parent && cluster ? `${subtitle} on ${cluster}` : subtitle
      }
    >
      {choice}
      <WhenLoaded loaded={loaded}>
        {() =>
          cluster ? (
            children(cluster)
          ) : (
            <Notice severity="info" title="No cluster offers self-service">
              An administrator switches it on with{' '}
              <code>berth.clusters.&lt;name&gt;.selfService</code>.
            </Notice>
          )
        }
      </WhenLoaded>
    </PageFrame>
  );
}
