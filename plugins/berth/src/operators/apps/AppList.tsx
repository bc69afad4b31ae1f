import { Link, LinkButton } from '@backstage/core-components';
import { formatDuration, msSince } from '@berth/health';
import Box from '@material-ui/core/Box';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { ObjectTable } from '../../layout/ObjectTable';
import { PagedList } from '../../layout/PagedList';
import { useCluster, usePages } from '../paths';

export function AppList() {
  const pages = usePages();
  return (
    <>
      <Box mb={2}>
        <LinkButton to={pages.catalog} variant="contained" color="primary">
          Create from Catalog
        </LinkButton>
      </Box>
      <PagedList
        label="Operator backed apps"
        route="listOperatorApps"
        input={{ cluster: useCluster() }}
        empty={
          <Notice severity="info" title="No operator backed apps">
            There is none that you may see.
          </Notice>
        }
      >
        {({ items }) => (
          <ObjectTable
            label="Operator backed apps"
            rows={items.map(app => ({ ...app, key: pages.app(app) }))}
            columns={{
              Name: app => <Link to={pages.app(app)}>{app.name}</Link>,
              Status: ({ state }) => <Health {...state} />,
              Kind: ({ kind }) => kind,
              Namespace: ({ namespace }) => namespace ?? '–',
              Operator: ({ operator }) => operator ?? '–',
              Component: ({ component }) => component ?? '–',
              Age: ({ createdAt }) =>
                formatDuration(msSince(createdAt, Date.now())),
            }}
          />
        )}
      </PagedList>
    </>
  );
}
