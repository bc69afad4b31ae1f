import { useState } from 'react';
import { APP } from '@berth/manifests';
import type { AppLayerAddress, RouteInput } from '@berth/plugin-berth-common';
import { useQuery } from '../api/useQuery';
import { DetailFrame } from '../health/DetailFrame';
import { Failure } from '../layout/Notice';
import { WhenLoaded } from '../layout/WhenLoaded';
import { AppActions } from './AppActions';
import { EditApp } from './EditApp';
import { HelmFrame } from './HelmFrame';
import { LayerDialog } from './LayerDialog';
import { LayersAndValues } from './LayersAndValues';
import { describeChart } from './wording';

export function AppPage({ isEdit = false }) {
  return <HelmFrame View={isEdit ? EditApp : HelmApp} />;
}

function HelmApp({ address }: { address: RouteInput<'getApp'> }) {
  const loaded = useQuery('getApp', address);
  const [edited, setEdited] = useState<AppLayerAddress>();
  return (
    <>
      <WhenLoaded loaded={loaded}>
        {app => (
          <DetailFrame
            subject={{ ...address, ...APP }}
            facts={{ Chart: describeChart(app) }}
            actions={() => (
              <AppActions address={address} app={app} refresh={loaded.reload} />
            )}
          >
            {() => (
              <>
                {app.problem !== app.release?.reason && (
                  <Failure
                    title="Its layers cannot be read"
                    reason={app.problem}
                  />
                )}
                <LayersAndValues
                  {...app}
                  route="listAppValues"
                  address={address}
                  onEdit={setEdited}
                  order="A later layer beats an earlier one, and any Secret beats every ConfigMap. To add, move or remove one, edit the App."
                />
              </>
            )}
          </DetailFrame>
        )}
      </WhenLoaded>
      {edited && (
        <LayerDialog
          layer={edited}
          app={address}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  );
}
