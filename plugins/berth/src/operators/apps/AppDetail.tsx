import { useState } from 'react';
import { formatDuration, msSince } from '@berth/health';
import type { OperatorAppDetail } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { useQuery } from '../../api/useQuery';
import { DeleteDialog } from '../../delivery/DeleteDialog';
import { DetailFrame } from '../../health/DetailFrame';
import { HealthMark } from '../../health/HealthMark';
import { allowedIf, Buttons } from '../../layout/Buttons';
import { ClusterPage } from '../../layout/ClusterPage';
import { FieldList } from '../../layout/FieldList';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { Stack } from '../../layout/Stack';
import { Unread } from '../../layout/Unread';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { EventTable } from '../../workloads/EventTable';
import { ClusterContext, useAppInput, useCluster, usePages } from '../paths';
import { Troubleshooting } from '../Problems';
import { History } from './History';
import { StatusPanels } from './StatusPanels';
import { UNWATCHED } from './UnwatchedApps';

export function AppDetail() {
  const {
    name,
    query: { namespace },
  } = useAppInput();
  const href = usePages().apps;
  return (
    <ClusterPage
      title={name}
      subtitle={`The operator app${namespace ? ` in ${namespace}` : ''}`}
      parent={{ label: 'Operator Backed Apps', href }}
    >
      {cluster => (
        <ClusterContext.Provider key={cluster} value={cluster}>
          <Live />
        </ClusterContext.Provider>
      )}
    </ClusterPage>
  );
}

function Live() {
  return (
    <WhenLoaded loaded={useQuery('getOperatorApp', useAppInput())}>
      {app => <App app={app} />}
    </WhenLoaded>
  );
}

function App({ app }: { app: OperatorAppDetail }) {
  const { kind, name, namespace } = app;
  const apiVersion = String(app.manifest.apiVersion);
  const cluster = useCluster();
  const facts = {
    Kind: kind,
    Operator: app.operator,
    Status: app.state.text,
    Component: app.component,
    Age: formatDuration(msSince(app.createdAt, Date.now())),
    'Managed by': app.managedBy,
  };
  if (!app.watched || !namespace)
    return (
      <Stack>
        <Panel title="Health">
          <Box mb={2} role="status" aria-label="Health">
            <HealthMark state="unknown" summary={UNWATCHED} />
          </Box>
          <FieldList fields={facts} />
          <Actions app={app} />
        </Panel>
        <Panel title="Events">
          <EventTable events={app.events} />
        </Panel>
        <Panels app={app} />
      </Stack>
    );
  return (
    <DetailFrame
      subject={{ cluster, apiVersion, kind, namespace, name }}
      facts={facts}
      actions={() => <Actions app={app} />}
      events={app.events}
    >
      {() => <Panels app={app} />}
    </DetailFrame>
  );
}

function Actions({ app }: { app: OperatorAppDetail }) {
  const berth = useBerth();
  const input = useAppInput();
  const pages = usePages();
  const navigate = useNavigate();
  const [retried, setRetried] = useState<string>();
  const retry = () =>
    berth.call('retryOperatorApp', input).then(
      () => setRetried('The operator has been asked to look at it again.'),
      error => setRetried(error.message),
    );
  const dialog = (onClose: () => void) => (
    <DeleteDialog
      name={app.name}
      place={{ cluster: input.cluster }}
      managed={app}
      stored={{ manifest: app.manifest, version: app.revision }}
      remove={write => write('deleteOperatorApp', input)}
      onSaved={() => navigate(pages.apps)}
      onClose={onClose}
    >
      <Prose>
        The objects that it owns go with it, and so may its data. This cannot be
        undone.
      </Prose>
    </DeleteDialog>
  );
  const mayEdit = allowedIf(app.may.edit, 'You may not change it');
  return (
    <>
      <Buttons
        buttons={[
          ...(app.troubleshooting
            ? [{ label: 'Retry', ability: mayEdit, onClick: retry }]
            : []),
          { label: 'Edit', ability: mayEdit, to: pages.app(app, 'edit') },
          {
            label: 'Delete',
            ability: allowedIf(app.may.delete, 'You may not delete it'),
            dialog,
          },
        ]}
      />
      <Prose role="status">{app.troubleshooting && retried}</Prose>
    </>
  );
}

function Panels({ app }: { app: OperatorAppDetail }) {
  return (
    <>
      <Unread lines={app.unread} />
      {app.component && !app.watched && (
        <Notice
          severity="info"
          title="It is not on its component's Kubernetes tab"
        >
          Berth may not watch {app.kindName}. An administrator can allow that
          with a ClusterRole labelled{' '}
          <code>berth.dev/aggregate-to-operands</code>.
        </Notice>
      )}

      {app.troubleshooting && <Troubleshooting {...app.troubleshooting} />}
      <StatusPanels app={app} />
      <div id="owned-objects">
        <Panel title="Objects that it owns">
          <ObjectTable
            label="Owned objects"
            rows={app.owned}
            byPlace
            empty="None that you may see."
            columns={{
              Name: ({ name }) => name,
              Kind: ({ kind }) => kind,
              State: ({ state }) => (state ? <Health {...state} /> : '–'),
              Owner: ({ owner }) => owner,
            }}
          />
        </Panel>
      </div>

      <History app={app} />
    </>
  );
}
