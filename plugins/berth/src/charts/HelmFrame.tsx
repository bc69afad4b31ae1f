import type { ComponentType } from 'react';
import type { RouteInput } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { ClusterPage } from '../layout/ClusterPage';
import { usePageLink } from './paths';

/** The frame of the pages about the Helm app or the HelmRelease that the URL names. */
export function HelmFrame({
  noun = 'Helm app',
  View,
}: {
  noun?: string;
  View: ComponentType<{ address: RouteInput<'getApp'> }>;
}) {
  const { namespace = '', name = '' } = useParams();
  const link = usePageLink();
  return (
    <ClusterPage
      title={name}
      subtitle={`The ${noun} in ${namespace}`}
      parent={{ label: 'Layered config', href: link() }}
    >
      {cluster => <View key={cluster} address={{ cluster, namespace, name }} />}
    </ClusterPage>
  );
}
