import { Link } from '@backstage/core-components';
import Box from '@material-ui/core/Box';
import Tab from '@material-ui/core/Tab';
import { Link as RouterLink } from 'react-router-dom';
import { useQuery } from '../api/useQuery';
import { Notice } from '../layout/Notice';
import { TabBar } from '../layout/TabBar';
import { WhenLoaded } from '../layout/WhenLoaded';
import { InstalledList } from './installed/InstalledList';
import { CatalogSources } from './packages/CatalogSources';
import { PackageList } from './packages/PackageList';
import { useCluster, usePages } from './paths';

const TABS = {
  packages: 'Packages',
  installed: 'Installed',
  sources: 'Catalogs',
  apps: 'Operator Backed Apps',
};

const CONTENTS = {
  packages: PackageList,
  installed: InstalledList,
  sources: CatalogSources,
};

/** One tab of the Operators page, where the cluster has OLM. */
export function OlmSection({ tab }: { tab: keyof typeof CONTENTS }) {
  const Content = CONTENTS[tab];
  const pages = usePages();
  return (
    <WhenLoaded
      loaded={useQuery('listOperatorCatalogs', { cluster: useCluster() })}
    >
      {catalogs =>
        catalogs.olm ? (
          <>
            <Box mb={3}>
              <TabBar value={tab} aria-label="Operators">
                {(Object.keys(TABS) as (keyof typeof TABS)[]).map(each => (
                  <Tab
                    key={each}
                    value={each}
                    label={TABS[each]}
                    component={RouterLink}
                    to={pages[each]}
                  />
                ))}
              </TabBar>
            </Box>
            <Content catalogs={catalogs} />
          </>
        ) : (
          <Notice severity="info" title="OLM is absent from this cluster">
            Operators cannot be installed from here without the Operator
            Lifecycle Manager. The CRDs that an administrator lists in{' '}
            <code>berth.clusters.&lt;name&gt;.operators.kinds</code> are still
            offered in{' '}
            <Link to={pages.catalog} color="inherit" underline="always">
              Create from Catalog
            </Link>
            .
          </Notice>
        )
      }
    </WhenLoaded>
  );
}
