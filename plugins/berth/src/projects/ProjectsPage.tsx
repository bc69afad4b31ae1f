import { useCallback } from 'react';
import Paper from '@material-ui/core/Paper';
import type {
  ItemList,
  ProjectOptions,
  ProjectSummary,
} from '@berth/plugin-berth-common';
import { clusterPath, useBackend } from '../api/useBackend';
import { once, useLoaded } from '../api/useLoaded';
import { ResourceForm } from '../forms/ResourceForm';
import { ResourceHealth } from '../layout/Health';
import { Notice } from '../layout/Notice';
import { ObjectTable } from '../layout/ObjectTable';
import { SelfServicePage } from '../layout/SelfServicePage';
import { WhenLoaded } from '../layout/WhenLoaded';
import { projectForm } from './projectForm';

export function ProjectsPage() {
  return (
    <SelfServicePage
      title="Projects"
      subtitle="Namespaces, quota and access for a team"
      createLabel="New project"
      List={ProjectList}
      Form={NewProject}
    />
  );
}

function ProjectList({ cluster }: { cluster: string }) {
  const backend = useBackend();
  const load = useCallback(
    () =>
      backend.get<ItemList<ProjectSummary>>(clusterPath(cluster, 'projects')),
    [backend, cluster],
  );
  return (
    <WhenLoaded loaded={useLoaded(load)}>
      {({ items }) =>
        items.length === 0 ? (
          <Notice severity="info" title="No projects">
            You are not a member of any project on {cluster}.
          </Notice>
        ) : (
          <Paper>
            <ObjectTable
              label="Projects"
              rows={items}
              columns={{
                Name: project => project.name,
                State: project => (
                  <ResourceHealth state={project.state} ready="Ready" />
                ),
                Namespaces: project => project.namespaces.join(', '),
                Capabilities: project => project.capabilities.join(', '),
              }}
            />
          </Paper>
        )
      }
    </WhenLoaded>
  );
}

function NewProject({ cluster }: { cluster: string }) {
  const backend = useBackend();
  const load = useCallback(
    () => backend.get<ProjectOptions>(clusterPath(cluster, 'project-options')),
    [backend, cluster],
  );
  return (
    <WhenLoaded loaded={useLoaded(load, once)}>
      {options =>
        options.canCreate ? (
          <ResourceForm
            definition={projectForm(options)}
            path={clusterPath(cluster, 'projects')}
          />
        ) : (
          <Notice severity="info" title="You may not create a project">
            Ask a platform administrator to create one for your team.
          </Notice>
        )
      }
    </WhenLoaded>
  );
}
