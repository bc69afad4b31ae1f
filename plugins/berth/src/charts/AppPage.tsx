import { useState } from 'react';
import { APP } from '@berth/manifests';
import type { AppLayerAddress, RouteInput } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { useQuery } from '../api/useQuery';
import { DetailFrame } from '../health/DetailFrame';
import { ClusterPage } from '../layout/ClusterPage';
import { Notice } from '../layout/Notice';
import { WhenLoaded } from '../layout/WhenLoaded';
import { AppActions } from './AppActions';
import { EditApp } from './EditApp';
import { LayerDialog } from './LayerDialog';
import { LayersAndValues } from './LayersAndValues';
import { usePageLink } from './paths';
import { describeChart } from './wording';

export function AppPage({ isEdit = false }) {
  const { namespace = '', name = '' } = useParams();
  const link = usePageLink();
  const Page = isEdit ? EditApp : HelmApp;
  return (
    <ClusterPage
      title={name}
      subtitle={`The Helm app in ${namespace}`}
      parent={{ label: 'Layered config', href: link() }}
    >
      {cluster => <Page key={cluster} address={{ cluster, namespace, name }} />}
    </ClusterPage>
  );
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
                {app.problem && app.problem !== app.release?.reason && (
                  <Notice severity="error" title="Its layers cannot be read">
                    {app.problem}
                  </Notice>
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
