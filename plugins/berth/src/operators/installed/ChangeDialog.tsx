import { useState } from 'react';
import type { InstalledOperatorDetail } from '@berth/plugin-berth-common';
import Alert from '@material-ui/lab/Alert';
import { useBerth } from '../../api/berthApiRef';
import { Choice } from '../../layout/Choice';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { useOperatorInput } from '../paths';
import { APPROVALS, NO_ROLLBACK } from './wording';

export interface OperatorDialogProps {
  operator: InstalledOperatorDetail;
  onClose(): void;
}

export function ChangeDialog({ operator, onClose }: OperatorDialogProps) {
  const berth = useBerth();
  const address = useOperatorInput();
  const { channels, csv, automaticNeighbours, plan } = operator;
  const [before] = useState(operator.subscription!);
  const [channel, setChannel] = useState(before.channel ?? '');
  const [approval, setApproval] = useState(before.approval);
  const change = {
    channel: channel === (before.channel ?? '') ? undefined : channel,
    approval: approval === before.approval ? undefined : approval,
  };
  const heads = new Map(
    channels.map(({ name, versions }) => [
      name,
      `${name} (${versions[0].version})`,
    ]),
  );
  const versions = channels.find(
    ({ name }) => name === change.channel,
  )?.versions;
  const warnings = [
    versions &&
      csv &&
      !versions.some(each => each.csv === csv) &&
      `${channel} does not hold the installed version. Unless one of its versions replaces that, nothing will happen: OLM never downgrades.`,
    versions &&
      plan?.awaitsApproval &&
      `The waiting plan, ${plan.name}, is deleted unless ${channel} holds its version too. OLM then makes a new one.`,
    change.approval === 'Manual' &&
      automaticNeighbours.length > 0 &&
      `A Manual Subscription holds back the others in ${operator.namespace}: upgrades of ${automaticNeighbours.join(', ')} will wait for approval too.`,
    change.approval === 'Automatic' &&
      plan?.awaitsApproval &&
      'The plan that is already waiting still needs approval.',
  ].flatMap(warning => warning || []);
  return (
    <ConfirmDialog
      title={`Upgrades of ${operator.title}`}
      confirmLabel="Save"
      isReady={Boolean(change.channel ?? change.approval)}
      run={() => berth.call('changeOperator', { ...address, body: change })}
      onClose={onClose}
    >
      <Choice
        label="Channel"
        value={channel}
        options={[...new Set([before.channel ?? '', ...heads.keys()])].map(
          name => [name, heads.get(name) ?? (name || 'Default')],
        )}
        onChange={setChannel}
      />
      <Choice
        label="Approval"
        value={approval}
        options={APPROVALS}
        help={NO_ROLLBACK}
        onChange={next => setApproval(next)}
      />
      {warnings.map(warning => (
        <Alert key={warning} severity="warning">
          {warning}
        </Alert>
      ))}
    </ConfirmDialog>
  );
}
