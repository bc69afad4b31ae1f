import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { Content, Header, Page } from '@backstage/core-components';
import type { ProjectDetails } from '@berth/plugin-berth-common';
import { BackendError } from '../../api/useBackend';
import { Notice } from '../../layout/Notice';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { projectRoute, usePages } from '../paths';
import { useRoute } from '../useRoute';

export interface ProjectProps {
  cluster: string;
  project: ProjectDetails;
}

/** The frame of the pages about the project that the URL names. It keeps its details live. */
export function ProjectFrame({
  children,
}: {
  children: (props: ProjectProps) => ReactNode;
}) {
  const { cluster = '', name = '' } = useParams();
  const pages = usePages();
  const loaded = useRoute<ProjectDetails>(projectRoute(cluster, name));
  const { error } = loaded;
  return (
    <Page themeId="tool">
      <Header
        title={name}
        subtitle={`A project on ${cluster}`}
        type="Projects"
        typeLink={pages.list(cluster)}
      />
      <Content>
        {error instanceof BackendError && error.status === 404 ? (
          <Notice severity="info" title="Not found">
            {error.message}
          </Notice>
        ) : (
          <WhenLoaded loaded={loaded}>
            {project => children({ cluster, project })}
          </WhenLoaded>
        )}
      </Content>
    </Page>
  );
}
