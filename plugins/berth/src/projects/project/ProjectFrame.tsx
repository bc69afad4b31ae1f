import type { ComponentType } from 'react';
import {
  BerthError,
  type ProjectDetails,
  type RouteInput,
} from '@berth/plugin-berth-common';
import { useLocation, useParams } from 'react-router-dom';
import { useQuery } from '../../api/useQuery';
import { Notice } from '../../layout/Notice';
import { PageFrame } from '../../layout/PageFrame';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { usePages } from '../paths';

export interface ProjectProps {
  cluster: string;
  project: ProjectDetails;
}

type FrameProps = { View: ComponentType<ProjectProps> };

/** The frame of the pages about the project that the URL names. It keeps its details live. */
export function ProjectFrame({ View }: FrameProps) {
  const { cluster = '', name = '' } = useParams();
  const pages = usePages();
  return (
    <PageFrame
      title={name}
      subtitle={`A project on ${cluster}`}
      parent={{ label: 'Projects', href: pages.list(cluster) }}
    >
      <Live
        key={`${cluster} ${name}`}
        cluster={cluster}
        name={name}
        View={View}
      />
    </PageFrame>
  );
}

/** Apart from the frame, which in the legacy system makes all styles anew whenever it is drawn. */
function Live({ cluster, name, View }: FrameProps & RouteInput<'getProject'>) {
  // The link from a request says so: the bindings of a new project follow its approval.
  const awaitsAccess = useLocation().state?.awaitsAccess;
  const loaded = useQuery('getProject', { cluster, name }, { awaitsAccess });
  const { error } = loaded;
  return error instanceof BerthError && error.status === 404 ? (
    <Notice severity="info" title="Not found">
      {error.message}
    </Notice>
  ) : (
    <WhenLoaded loaded={loaded}>
      {project => <View cluster={cluster} project={project} />}
    </WhenLoaded>
  );
}
