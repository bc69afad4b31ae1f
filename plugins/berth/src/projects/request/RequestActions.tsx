import { useState } from 'react';
import Button from '@material-ui/core/Button';
import { useBerth } from '../../api/berthApiRef';
import { Buttons } from '../../layout/Buttons';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Notice } from '../../layout/Notice';
import { Prose } from '../../layout/Prose';
import { NoteBox } from '../../layout/TextBox';
import { usePages } from '../paths';
import type { RequestProps } from './RequestFrame';
import { titleOf } from './wording';

const ROUTES = {
  Approve: 'approveProjectRequest',
  Decline: 'declineProjectRequest',
  Withdraw: 'withdrawProjectRequest',
} as const;
type Step = keyof typeof ROUTES;
const STEPS = Object.keys(ROUTES) as Step[];

export function RequestActions({ request, reload }: RequestProps) {
  const { cluster, id, state, revision, abilities } = request;
  const berth = useBerth();
  const pages = usePages();

  const [step, setStep] = useState<Step>();
  const [reason, setReason] = useState('');
  // The page is live, so the request can change under the eyes of its approver.
  const [read, setRead] = useState(revision);
  if (['approved', 'applied'].includes(state)) return null;
  if (read !== revision && abilities.decide.allowed)
    return (
      <Notice
        severity="warning"
        title="The request was edited while you read it"
      >
        <Button
          color="inherit"
          variant="outlined"
          onClick={() => {
            setStep(undefined);
            setRead(revision);
          }}
        >
          I have read it again
        </Button>
      </Notice>
    );

  const buttonFor = (label: Step) => ({
    label,
    ability: label === 'Withdraw' ? abilities.withdraw : abilities.decide,
    onClick: () => setStep(label),
  });
  const resend = {
    label: 'Edit and resend',
    ability: abilities.resend,
    to: `${pages.request(cluster, id)}/edit`,
  };
  const run = () =>
    berth
      .call(ROUTES[step!], { cluster, id, body: { revision, reason } })
      .finally(reload);
  return (
    <>
      <Buttons
        buttons={
          state === 'commit'
            ? [buttonFor('Withdraw')]
            : [...(state === 'pending' ? STEPS.map(buttonFor) : []), resend]
        }
      />
      {step && (
        <ConfirmDialog
          title={`${step} “${titleOf(request)}”?`}
          confirmLabel={step}
          isReady={step !== 'Decline' || reason.trim() !== ''}
          run={run}
          onClose={() => {
            setStep(undefined);
            setReason('');
          }}
        >
          {step === 'Withdraw' ? (
            <Prose>
              {request.pullRequest && 'Withdrawing closes its pull request. '}
              {state === 'commit' &&
                !request.pullRequest &&
                'Withdrawing changes nothing in Git. If the change is committed already, revert that commit, or else leave the request open until it is synced: the YAML of the next request would undo it. '}
              The requester can send it again later.
            </Prose>
          ) : (
            <NoteBox
              label="Reason"
              required={step === 'Decline'}
              value={reason}
              onChange={setReason}
            />
          )}
        </ConfirmDialog>
      )}
    </>
  );
}
