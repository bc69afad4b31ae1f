import { useState } from 'react';
import { describeLayer } from '@berth/manifests';
import type { AppDetails, RouteInput } from '@berth/plugin-berth-common';
import Typography from '@material-ui/core/Typography';
import { useNavigate } from 'react-router-dom';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { EditDialog } from '../editor';
import { Buttons } from '../layout/Buttons';
import { TextBox } from '../layout/TextBox';
import { TickBox } from '../layout/TickBox';
import { usePageLink } from './paths';

interface AppActionsProps {
  address: RouteInput<'getApp'>;
  app: AppDetails;
  refresh(): Promise<unknown>;
}

export function AppActions(props: AppActionsProps) {
  const { address, app } = props;
  const link = usePageLink();
  const [isDeleting, setDeleting] = useState(false);
  return (
    <>
      <Buttons
        buttons={[
          {
            label: 'Edit',
            ability: app.abilities.edit,
            to: link(address.namespace, address.name, 'edit'),
          },
          {
            label: 'Delete',
            ability: app.abilities.delete,
            onClick: () => setDeleting(true),
          },
        ]}
      />
      {isDeleting && (
        <DeleteDialog {...props} onClose={() => setDeleting(false)} />
      )}
    </>
  );
}

function DeleteDialog({
  address,
  app,
  refresh,
  onClose,
}: AppActionsProps & { onClose(): void }) {
  const navigate = useNavigate();
  const link = usePageLink();
  const [typed, setTyped] = useState('');
  const [withLayers, setWithLayers] = useState(false);
  const edit = useResourceEdit({
    place: address,
    managed: app,
    stored: app.stored,
    refresh,
    hasOtherInput: typed !== '',
    save: (_draft, version, write) =>
      write('deleteApp', {
        ...address,
        query: { version: version!, withLayers },
      }),
    onSaved: () => navigate(link()),
  });
  return (
    <EditDialog
      edit={edit}
      title={`Delete ${address.name}?`}
      confirmLabel="Delete"
      isReady={typed.trim() === address.name}
      onClose={onClose}
    >
      <Typography variant="body2">
        This cannot be undone. Its merged values go with it
        {app.deployedVersion && ', and Helm uninstalls all that its chart made'}
        . Layers stay unless you choose otherwise.
      </Typography>
      {app.ownLayers.length > 0 && (
        <TickBox
          label={`Also delete ${app.ownLayers.map(describeLayer).join(' and ')}, which no other App uses`}
          checked={withLayers}
          onChange={setWithLayers}
        />
      )}
      <TextBox
        label={`Type ${address.name} to confirm`}
        value={typed}
        onChange={setTyped}
      />
    </EditDialog>
  );
}
