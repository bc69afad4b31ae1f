import { useCallback } from 'react';
import { Link } from '@backstage/core-components';
import { useApi, useRouteRef } from '@backstage/core-plugin-api';
import { catalogApiRef, entityRouteRef } from '@backstage/plugin-catalog-react';
import Paper from '@material-ui/core/Paper';
import type {
  ApplicationOptions,
  ApplicationSummary,
  ItemList,
} from '@berth/plugin-berth-common';
import { clusterPath, useBackend } from '../api/useBackend';
import { useLoaded } from '../api/useLoaded';
import { ResourceForm } from '../forms/ResourceForm';
import { ResourceHealth } from '../layout/Health';
import { Notice } from '../layout/Notice';
import { ObjectTable } from '../layout/ObjectTable';
import { SelfServicePage } from '../layout/SelfServicePage';
import { WhenLoaded } from '../layout/WhenLoaded';
import { applicationForm } from './applicationForm';

export function ApplicationsPage() {
  return (
    <SelfServicePage
      title="Applications"
      subtitle="What your teams have deployed"
      createLabel="New application"
      List={ApplicationList}
      Form={NewApplication}
    />
  );
}

function ApplicationList({ cluster }: { cluster: string }) {
  const backend = useBackend();
  const load = useCallback(
    () =>
      backend.get<ItemList<ApplicationSummary>>(
        clusterPath(cluster, 'applications'),
      ),
    [backend, cluster],
  );
  return (
    <WhenLoaded loaded={useLoaded(load)}>
      {({ items }) =>
        items.length === 0 ? (
          <Notice severity="info" title="No applications">
            There is none on {cluster} that you may see.
          </Notice>
        ) : (
          <Paper>
            <ObjectTable
              label="Applications"
              rows={items}
              columns={{
                Name: app => app.name,
                Namespace: app => app.namespace,
                State: app => (
                  <ResourceHealth state={app.state} ready="Applied" />
                ),
                Image: app => app.image,
                Workloads: app => (
                  <WorkloadsLink name={app.name} namespace={app.namespace} />
                ),
              }}
            />
          </Paper>
        )
      }
    </WhenLoaded>
  );
}

/** The Component follows its Application by some seconds, and a link to it would be dead until then. */
function WorkloadsLink({
  name,
  namespace,
}: {
  name: string;
  namespace: string;
}) {
  const catalog = useApi(catalogApiRef);
  const entityRoute = useRouteRef(entityRouteRef);
  const load = useCallback(
    async () =>
      (
        await catalog.getEntitiesByRefs({
          entityRefs: [`component:${namespace}/${name}`],
          fields: ['kind'],
        })
      ).items[0],
    [catalog, name, namespace],
  );
  const { value: found } = useLoaded(load, Boolean);
  if (!found) return <>Not in the catalog yet</>;
  return (
    <Link
      to={`${entityRoute({ kind: 'component', namespace, name })}/kubernetes`}
    >
      Show workloads
    </Link>
  );
}

const hasNamespaces = (options: ApplicationOptions) =>
  options.namespaces.length > 0;

function NewApplication({ cluster }: { cluster: string }) {
  const backend = useBackend();
  const load = useCallback(
    () =>
      backend.get<ApplicationOptions>(
        clusterPath(cluster, 'application-options'),
      ),
    [backend, cluster],
  );
  return (
    <WhenLoaded loaded={useLoaded(load, hasNamespaces)}>
      {options =>
        hasNamespaces(options) ? (
          <ResourceForm
            definition={applicationForm(options)}
            path={clusterPath(cluster, 'applications')}
          />
        ) : (
          <Notice severity="info" title="You may not deploy to any namespace">
            Ask a platform administrator for a project, or for a role in one.
          </Notice>
        )
      }
    </WhenLoaded>
  );
}
