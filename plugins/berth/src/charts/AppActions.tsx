import { useState } from 'react';
import { describeLayer } from '@berth/manifests';
import type { AppDetails, RouteInput } from '@berth/plugin-berth-common';
import { useNavigate } from 'react-router-dom';
import { DeleteDialog } from '../delivery/DeleteDialog';
import { Buttons } from '../layout/Buttons';
import { Prose } from '../layout/Prose';
import { TickBox } from '../layout/TickBox';
import { usePageLink } from './paths';

export interface AppProps {
  address: RouteInput<'getApp'>;
  app: AppDetails;
  refresh(): Promise<unknown>;
}

export function AppActions({ address, app, refresh }: AppProps) {
  const navigate = useNavigate();
  const link = usePageLink();
  const [withLayers, setWithLayers] = useState(false);
  const dialog = (close: () => void) => (
    <DeleteDialog
      name={address.name}
      place={address}
      managed={app}
      stored={app.stored}
      refresh={refresh}
      remove={(write, version) =>
        write('deleteApp', { ...address, query: { version, withLayers } })
      }
      onSaved={() => navigate(link())}
      onClose={() => {
        setWithLayers(false);
        close();
      }}
    >
      <Prose>
        This cannot be undone. Its merged values go with it
        {app.deployedVersion && ', and Helm uninstalls all that its chart made'}
        . Layers stay unless you choose otherwise.
      </Prose>
      {app.ownLayers.length > 0 && (
        <TickBox
          label={`Also delete ${app.ownLayers.map(describeLayer).join(' and ')}, which no other App uses`}
          checked={withLayers}
          onChange={setWithLayers}
        />
      )}
    </DeleteDialog>
  );
  return (
    <Buttons
      buttons={[
        {
          label: 'Edit',
          ability: app.abilities.edit,
          to: link(address.namespace, address.name, 'edit'),
        },
        { label: 'Delete', ability: app.abilities.delete, dialog },
      ]}
    />
  );
}
