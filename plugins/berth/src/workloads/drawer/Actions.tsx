import type { Item } from '@berth/health';
import { useState } from 'react';
import type { NamespaceAbilities } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import OpenInNewIcon from '@material-ui/icons/OpenInNew';
import Alert from '@material-ui/lab/Alert';
import type { Loaded } from '../../api/useQuery';
import { MainButton, SmallButton } from '../../layout/ButtonLooks';
import { Muted } from '../../layout/Prose';
import type { ClusterView } from '../diagnosis/ClusterView';
import type { ObjectAddress, ObjectApi } from '../ObjectApi';
import { dashboardLink } from '../objects/dashboardLink';
import { actionFor } from './actionFor';

type Step =
  | { name: 'idle' | 'confirming' | 'running' | 'done' }
  | { name: 'failed'; message: string };

export function Actions({
  view,
  item,
  address,
  api,
  abilities,
}: {
  view: ClusterView;
  item: Item;
  address: ObjectAddress;
  api: ObjectApi;
  abilities: Loaded<NamespaceAbilities>;
}) {
  const [step, setStep] = useState<Step>({ name: 'idle' });
  const action = actionFor(item, abilities.value);
  const dashboard = dashboardLink(view.cluster, item);
  const run = () => {
    setStep({ name: 'running' });
    action?.run(api, address).then(
      () => setStep({ name: 'done' }),
      ({ message }: Error) => setStep({ name: 'failed', message }),
    );
  };
  return (
    <Box display="grid" gridGap={8} my={1}>
      <Box display="flex" alignItems="center" flexWrap="wrap" gridGap={8}>
        {dashboard && (
          <Button
            size="small"
            variant="outlined"
            href={dashboard}
            target="_blank"
            rel="noopener noreferrer"
            endIcon={<OpenInNewIcon />}
          >
            Open in dashboard
          </Button>
        )}
        {action && (
          <>
            <SmallButton
              disabled={!action.ability?.allowed || step.name === 'running'}
              onClick={() => setStep({ name: 'confirming' })}
            >
              {action.label}
            </SmallButton>
            <Muted>{action.ability?.reason ?? abilities.error?.message}</Muted>
          </>
        )}
      </Box>
      {action && step.name === 'confirming' && (
        <Alert
          severity="warning"
          action={
            <>
              <Button color="inherit" onClick={() => setStep({ name: 'idle' })}>
                Cancel
              </Button>
              <MainButton onClick={run}>Confirm</MainButton>
            </>
          }
        >
          {action.label} on {view.title}? {action.effect}
        </Alert>
      )}
      {step.name === 'done' && <Alert severity="success">{action?.done}</Alert>}
      {step.name === 'failed' && <Alert severity="error">{step.message}</Alert>}
    </Box>
  );
}
