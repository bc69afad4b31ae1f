import { counted } from '@berth/health';
import { useState } from 'react';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { ONCE, useQuery } from '../../api/useQuery';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { ObjectTable } from '../../layout/ObjectTable';
import { Prose } from '../../layout/Prose';
import { TickBox } from '../../layout/TickBox';
import { useOperatorInput, usePages } from '../paths';
import type { OperatorDialogProps } from './ChangeDialog';

export function UninstallDialog({ operator, onClose }: OperatorDialogProps) {
  const berth = useBerth();
  const address = useOperatorInput();
  const pages = usePages();
  const navigate = useNavigate();
  const { value, error } = useQuery('listOperands', address, ONCE);
  const operands = value?.items ?? [];
  const [withOperands, setWithOperands] = useState(false);
  return (
    <ConfirmDialog
      title={`Uninstall ${operator.title}?`}
      confirmLabel="Uninstall"
      isReady={Boolean(value ?? error)}
      run={async () => {
        await berth.call('uninstallOperator', {
          ...address,
          query: { operands: withOperands },
        });
        navigate(pages.installed);
      }}
      onClose={onClose}
    >
      <Typography>
        This deletes its Subscription and its ClusterServiceVersion. Its CRDs,
        its OperatorGroup and its dependencies stay.
      </Typography>
      {operator.neededBy.length > 0 && (
        <Alert severity="warning">
          It is needed by {operator.neededBy.join(', ')}, which may stop
          working. OLM does not install it again.
        </Alert>
      )}
      {error && (
        <Alert severity="warning">
          Its instances could not be listed, and will stay: {error.message}
        </Alert>
      )}
      {operands.length > 0 && (
        <>
          <ObjectTable
            label="Instances"
            rows={operands}
            pageSize={5}
            columns={{
              Instance: ({ name }) => name,
              Kind: ({ kind }) => kind,
              Namespace: ({ namespace }) => namespace ?? '–',
            }}
          />
          <TickBox
            label={`First delete its ${counted(operands.length, 'instance')}, with all their data`}
            checked={withOperands}
            onChange={setWithOperands}
          />
          {!withOperands && (
            <Prose>
              Otherwise they stay, with nothing to manage them, and the portal
              lists them again only once the operator is back.
            </Prose>
          )}
        </>
      )}
    </ConfirmDialog>
  );
}
