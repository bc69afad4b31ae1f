import { useState, type ReactNode } from 'react';
import { APP, describeLayer } from '@berth/manifests';
import type {
  AppDetails,
  AppLayerAddress,
  RouteInput,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { useParams } from 'react-router-dom';
import { useQuery } from '../api/useQuery';
import { DetailFrame } from '../health/DetailFrame';
import { ClusterPage } from '../layout/ClusterPage';
import { Lines } from '../layout/Lines';
import { Notice } from '../layout/Notice';
import { Panel } from '../layout/Panel';
import { WhenLoaded } from '../layout/WhenLoaded';
import { AppActions } from './AppActions';
import { EditApp } from './EditApp';
import { LayerDialog } from './LayerDialog';
import { LayerTable } from './LayerTable';
import { usePageLink } from './paths';
import { ValueTable } from './ValueTable';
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
            {() => <Values app={app} address={address} onEdit={setEdited} />}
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

function Values({
  app,
  address,
  onEdit,
}: {
  app: AppDetails;
  address: RouteInput<'getApp'>;
  onEdit(layer: AppLayerAddress): void;
}) {
  const { layers, warnings, addable, problem } = app;
  return (
    <>
      {problem && problem !== app.release?.reason && (
        <Notice severity="error" title="Its layers cannot be read">
          {problem}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice severity="warning" title="This may not mean what you think">
          <Lines
            label="Warnings"
            lines={warnings.map(({ layer, line, message }) =>
              layer === undefined
                ? message
                : `${describeLayer(layers[layer])}${line ? `, line ${line}` : ''}: ${message}`,
            )}
          />
        </Notice>
      )}
      {!problem && (
        <>
          <Section
            title="Layers"
            note="A later layer beats an earlier one, and any Secret beats every ConfigMap. To add, move or remove one, edit the App."
          >
            <LayerTable layers={layers} onEdit={onEdit} />
            {addable && (
              <Box mt={1}>
                <Button color="primary" onClick={() => onEdit(addable)}>
                  Add values of its own
                </Button>
              </Box>
            )}
          </Section>
          <Section
            title="Merged values"
            note={
              layers.some(({ hidden }) => hidden)
                ? 'Layers that you may not read are left out, and may override these.'
                : "The chart's own defaults fill in the rest."
            }
          >
            <ValueTable
              address={address}
              isBroken={layers.some(({ fault }) => fault)}
            />
          </Section>
        </>
      )}
    </>
  );
}

function Section({
  title,
  note,
  children,
}: {
  title: string;
  note: string;
  children: ReactNode;
}) {
  return (
    <Panel title={title}>
      <Typography variant="body2" paragraph>
        {note}
      </Typography>
      {children}
    </Panel>
  );
}
