import type { OperatorPlan } from '@berth/plugin-berth-common';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import { useBerth } from '../../api/berthApiRef';
import { Fold } from '../../editor';
import { allowedIf, GuardedButton } from '../../layout/Buttons';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { onePerLine } from '../../layout/Lines';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Muted } from '../../layout/Prose';
import { useOperatorInput } from '../paths';
import { NO_ROLLBACK } from './wording';

const ROLES = {
  requested: '',
  dependency: ' (a dependency)',
  neighbour: ' (for another Subscription)',
};

export function PlanPanel({
  plan,
  targets,
  mayApprove,
}: {
  plan: OperatorPlan;
  targets: string[];
  mayApprove: boolean;
}) {
  const berth = useBerth();
  const address = useOperatorInput();

  const { name, phase, awaitsApproval, operators } = plan;
  const ability = allowedIf(
    mayApprove && !plan.stale,
    plan.stale
      ? 'This plan is for another channel; delete it first.'
      : 'You may not approve InstallPlans here; ask an administrator.',
  );
  const unread = operators.flatMap(({ grantsUnread }) =>
    grantsUnread ? (
      <Alert key={grantsUnread} severity={awaitsApproval ? 'warning' : 'info'}>
        {grantsUnread}
      </Alert>
    ) : (
      []
    ),
  );
  const dialog = (onClose: () => void) => (
    <ConfirmDialog
      title={`Approve ${name}?`}
      confirmLabel="Approve"
      run={() =>
        berth.call('approveOperatorPlan', {
          ...address,
          body: { plan: name },
        })
      }
      onClose={onClose}
    >
      <Typography>
        It installs all of these: {operators.map(({ csv }) => csv).join(', ')}.
      </Typography>
      {unread}
      <Typography>{NO_ROLLBACK}</Typography>
    </ConfirmDialog>
  );
  return (
    <Panel
      title="Install plan"
      aside={`${name}: ${awaitsApproval ? 'awaits approval' : phase}`}
      stacked
    >
      {unread}
      <Muted>
        A ClusterRole's grants hold in the whole cluster. OLM extends those of
        the operator's Roles to{' '}
        {targets.includes('')
          ? 'all namespaces'
          : 'each namespace that it serves'}
        .
      </Muted>
      {operators.map(({ csv, role, objects, grantsUnread }) => (
        <Fold key={csv} title={csv + ROLES[role]} open={awaitsApproval}>
          <ObjectTable
            label={`Objects of ${csv}`}
            rows={objects}
            byPlace
            empty="OLM has not unpacked its bundle yet."
            columns={{
              Kind: ({ kind }) => kind,
              Name: object => object.name,
              Grants: ({ kind, grants }) =>
                !grants && grantsUnread && /Role(Binding)?$/.test(kind)
                  ? 'Could not be read'
                  : onePerLine(grants),
              Status: ({ status }) => (awaitsApproval ? 'Planned' : status),
            }}
          />
        </Fold>
      ))}
      {awaitsApproval && (
        <GuardedButton label="Approve" ability={ability} dialog={dialog} />
      )}
    </Panel>
  );
}
