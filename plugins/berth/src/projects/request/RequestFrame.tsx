import type { ComponentType } from 'react';
import type { ProjectRequest } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { useQuery } from '../../api/useQuery';
import { PageFrame } from '../../layout/PageFrame';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { usePages } from '../paths';
import { personOf, titleOf } from './wording';

export interface RequestProps {
  request: ProjectRequest;
  /** Shows the outcome of a step without waiting for the next poll. */
  reload(): Promise<unknown>;
}

/** The frame of the pages about the request that the URL names. */
export function RequestFrame({ View }: { View: ComponentType<RequestProps> }) {
  const { cluster = '', id = '' } = useParams();
  const pages = usePages();
  const loaded = useQuery('getProjectRequest', { cluster, id });
  const { value, reload } = loaded;
  return (
    <PageFrame
      title={value ? titleOf(value) : 'Request'}
      subtitle={
        value && `A request of ${personOf(value.requester)} on ${cluster}`
      }
      parent={{ label: 'Requests', href: pages.requests(cluster) }}
    >
      <WhenLoaded loaded={loaded}>
        {request => <View key={id} request={request} reload={reload} />}
      </WhenLoaded>
    </PageFrame>
  );
}
