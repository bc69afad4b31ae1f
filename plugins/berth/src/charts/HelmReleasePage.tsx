import { HELM_RELEASE } from '@berth/manifests';
import type { RouteInput } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { useQuery } from '../api/useQuery';
import { DetailFrame } from '../health/DetailFrame';
import { ClusterPage } from '../layout/ClusterPage';
import { WhenLoaded } from '../layout/WhenLoaded';
import { LayersAndValues } from './LayersAndValues';
import { usePageLink } from './paths';
import { describeChart } from './wording';

export function HelmReleasePage() {
  const { namespace = '', name = '' } = useParams();
  const link = usePageLink();
  return (
    <ClusterPage
      title={name}
      subtitle={`The Flux HelmRelease in ${namespace}`}
      parent={{ label: 'Layered config', href: link() }}
    >
      {cluster => (
        <Release key={cluster} address={{ cluster, namespace, name }} />
      )}
    </ClusterPage>
  );
}

function Release({ address }: { address: RouteInput<'getHelmRelease'> }) {
  return (
    <WhenLoaded loaded={useQuery('getHelmRelease', address)}>
      {release => (
        <DetailFrame
          subject={{ ...address, ...HELM_RELEASE }}
          facts={{ Chart: describeChart(release) }}
        >
          {() => (
            <LayersAndValues
              {...release}
              route="listHelmReleaseValues"
              address={address}
              order="A later layer beats an earlier one, though a value with a target path can beat the inline values. Flux installs it, so make changes at its source."
            />
          )}
        </DetailFrame>
      )}
    </WhenLoaded>
  );
}
