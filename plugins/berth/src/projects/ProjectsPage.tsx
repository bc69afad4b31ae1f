import { lazy, Suspense } from 'react';
import { Route, Routes } from 'react-router-dom';
import { Progress } from '@backstage/core-components';
import type { ProjectSummary } from '@berth/plugin-berth-common';
import { ConfigList } from '../applications/config/ConfigList';
import { ClusterPage } from '../layout/ClusterPage';
import { Lists } from './Lists';
import { ProjectFrame } from './project/ProjectFrame';
import { ProjectOverview } from './project/ProjectOverview';
import { RequestFrame } from './request/RequestFrame';

// The editor and the diff outweigh the rest, and the lists need neither.
const RequestForm = lazy(async () => ({
  default: (await import('./form/RequestForm')).RequestForm,
}));
const EditRequest = lazy(async () => ({
  default: (await import('./form/EditRequest')).EditRequest,
}));
const RequestView = lazy(async () => ({
  default: (await import('./request/RequestView')).RequestView,
}));

const LISTS = {
  title: 'Projects',
  subtitle: 'Namespaces, quota and access for a team',
};

export function ProjectsPage() {
  const pages = {
    '': (
      <ClusterPage {...LISTS}>
        {cluster => <Lists cluster={cluster} shown="projects" />}
      </ClusterPage>
    ),
    requests: (
      <ClusterPage {...LISTS}>
        {cluster => <Lists cluster={cluster} shown="requests" />}
      </ClusterPage>
    ),
    new: (
      <ClusterPage title="New project" subtitle={LISTS.subtitle}>
        {cluster => <RequestForm cluster={cluster} />}
      </ClusterPage>
    ),
    'requests/:cluster/:id': (
      <RequestFrame>{props => <RequestView {...props} />}</RequestFrame>
    ),
    'requests/:cluster/:id/edit': (
      <RequestFrame>
        {({ request }) => <EditRequest request={request} />}
      </RequestFrame>
    ),
    ':cluster/:name': (
      <ProjectFrame>{props => <ProjectOverview {...props} />}</ProjectFrame>
    ),
    ':cluster/:name/config': (
      <ProjectFrame>
        {({ cluster, project }) => (
          <ConfigList cluster={cluster} namespaces={ownFirst(project)} />
        )}
      </ProjectFrame>
    ),
    ':cluster/:name/edit': (
      <ProjectFrame>{props => <RequestForm {...props} />}</ProjectFrame>
    ),
  };
  return (
    <Suspense fallback={<Progress />}>
      <Routes>
        {Object.entries(pages).map(([path, page]) => (
          <Route key={path} path={path} element={page} />
        ))}
      </Routes>
    </Suspense>
  );
}

/** A capability's namespace is seldom where a team keeps its secrets. */
function ownFirst({ name, namespaces, capabilities }: ProjectSummary) {
  const isOfCapability = (namespace: string) =>
    Number(capabilities.includes(namespace.slice(name.length + 1)));
  return namespaces.toSorted((a, b) => isOfCapability(a) - isOfCapability(b));
}
