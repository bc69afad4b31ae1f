import { HELM_RELEASE } from '@berth/manifests';
import type { RouteInput } from '@berth/plugin-berth-common';
import { useQuery } from '../api/useQuery';
import { DetailFrame } from '../health/DetailFrame';
import { WhenLoaded } from '../layout/WhenLoaded';
import { HelmFrame } from './HelmFrame';
import { LayersAndValues } from './LayersAndValues';
import { describeChart } from './wording';

export function HelmReleasePage() {
  return <HelmFrame noun="Flux HelmRelease" View={Release} />;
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
