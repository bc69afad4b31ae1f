import { lazy, Suspense } from 'react';
import { Route, Routes } from 'react-router-dom';
import { Progress } from '@backstage/core-components';
import type { ProjectSummary } from '@berth/plugin-berth-common';
import { ConfigList } from '../applications/config/ConfigList';
import { ClusterPage } from '../layout/ClusterPage';
import { Lists } from './Lists';
import { ProjectFrame, type ProjectProps } from './project/ProjectFrame';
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
  const lists = (shown: 'projects' | 'requests') => (
    <ClusterPage {...LISTS}>
      {cluster => <Lists cluster={cluster} shown={shown} />}
    </ClusterPage>
  );
  const pages = {
    '': lists('projects'),
    requests: lists('requests'),
    new: (
      <ClusterPage title="New project" subtitle={LISTS.subtitle}>
        {cluster => <RequestForm cluster={cluster} />}
      </ClusterPage>
    ),
    'requests/:cluster/:id': <RequestFrame View={RequestView} />,
    'requests/:cluster/:id/edit': <RequestFrame View={EditRequest} />,
    ':cluster/:name': <ProjectFrame View={ProjectOverview} />,
    ':cluster/:name/config': <ProjectFrame View={ProjectConfig} />,
    ':cluster/:name/edit': <ProjectFrame View={RequestForm} />,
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

function ProjectConfig({ cluster, project }: ProjectProps) {
  return <ConfigList cluster={cluster} namespaces={ownFirst(project)} />;
}

/** A capability's namespace is seldom where a team keeps its secrets. */
function ownFirst({ name, namespaces, capabilities }: ProjectSummary) {
  const isOfCapability = (namespace: string) =>
    Number(capabilities.includes(namespace.slice(name.length + 1)));
  return namespaces.toSorted((a, b) => isOfCapability(a) - isOfCapability(b));
}
