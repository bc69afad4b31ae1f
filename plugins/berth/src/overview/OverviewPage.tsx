import { lazy, Suspense } from 'react';
import { Progress } from '@backstage/core-components';
import { useRouteRef } from '@backstage/core-plugin-api';
import Box from '@material-ui/core/Box';
import Tab from '@material-ui/core/Tab';
import { Link, useSearchParams } from 'react-router-dom';
import { AllClusters } from '../health/list/AllClusters';
import { HealthList } from '../health/list/HealthList';
import { PageFrame } from '../layout/PageFrame';
import { TabBar } from '../layout/TabBar';
import { addressBelow, routes } from '../routes';
import { Summary } from './Summary';

// The graph and the drawer outweigh the rest, and the start page needs neither.
const DetailFrame = lazy(async () => ({
  default: (await import('../health/DetailFrame')).DetailFrame,
}));

/** Its views differ by query, since a page that is mounted at the portal's root has no addresses below it. */
export function OverviewPage() {
  const base = useRouteRef(routes.overview)();
  const [params] = useSearchParams();
  const { view, cluster, apiVersion, kind, namespace, name } =
    Object.fromEntries(params);
  const fleet = (state?: string) =>
    addressBelow(base, [], { view: 'fleet', state });

  if (cluster && apiVersion && kind && name)
    return (
      <PageFrame
        title={name}
        subtitle={`The ${kind}${namespace ? ` in ${namespace}` : ''} on ${cluster}`}
        parent={{ label: 'Overview', href: base }}
      >
        <Suspense fallback={<Progress />}>
          <DetailFrame
            subject={{ cluster, apiVersion, kind, namespace, name }}
          />
        </Suspense>
      </PageFrame>
    );

  const isFleet = view === 'fleet';
  return (
    <PageFrame
      title="Overview"
      subtitle="What needs attention, in all your projects and clusters"
    >
      <Box mb={2}>
        <TabBar
          value={Number(isFleet)}

          aria-label="View"
        >
          <Tab label="Summary" component={Link} to={base} />
          <Tab label="Fleet" component={Link} to={fleet()} />
        </TabBar>
      </Box>
      <AllClusters>
        {scope =>
          isFleet ? (
            <HealthList {...scope} label="Fleet" empty="Nothing is running" />
          ) : (
            <Summary {...scope} fleet={fleet} />
          )
        }
      </AllClusters>
    </PageFrame>
  );
}
