import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import Typography from '@material-ui/core/Typography';
import Alert from '@material-ui/lab/Alert';
import type { ItemList } from '@berth/plugin-berth-common';
import { once } from '../../api/useLoaded';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { ObjectTable } from '../../layout/ObjectTable';
import { counted } from '../../workloads/wording';
import { useOperatorApi, usePages, useRoute } from '../useOperatorApi';
import type { OperatorDialogProps } from './ChangeDialog';

type Operands = ItemList<{ kind: string; name: string; namespace?: string }>;

export function UninstallDialog({
  operator,
  route,
  onClose,
}: OperatorDialogProps) {
  const api = useOperatorApi();
  const pages = usePages();
  const navigate = useNavigate();
  const { value, error } = useRoute<Operands>(`${route}/operands`, once);
  const operands = value?.items ?? [];
  const [withOperands, setWithOperands] = useState(false);
  return (
    <ConfirmDialog
      title={`Uninstall ${operator.title}?`}
      confirmLabel="Uninstall"
      isReady={Boolean(value ?? error)}
      run={async () => {
        await api.send('DELETE', `${route}?operands=${withOperands}`);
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
          It is needed by {operator.neededBy.join(', ')}, so OLM may install it
          again.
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
          <FormControlLabel
            label={`First delete its ${counted(operands.length, 'instance')}, with all their data`}
            control={
              <Checkbox
                color="primary"
                checked={withOperands}
                onChange={(_event, checked) => setWithOperands(checked)}
              />
            }
          />
          {!withOperands && (
            <Typography variant="body2">
              Otherwise they stay, with nothing to manage them, and the portal
              lists them again only once the operator is back.
            </Typography>
          )}
        </>
      )}
    </ConfirmDialog>
  );
}
