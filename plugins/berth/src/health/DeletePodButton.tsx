import Typography from '@material-ui/core/Typography';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import { GuardedButton } from '../layout/Buttons';
import { ConfirmDialog } from '../layout/ConfirmDialog';

export function DeletePodButton({
  pod,
  headers,
}: {
  pod: { cluster: string; namespace: string; name: string };
  headers: Record<string, string>;
}) {
  const berth = useBerth();

  const { cluster, namespace, name } = pod;
  const { value, error } = useQuery(
    'getNamespaceAbilities',
    { cluster, namespace },
    { ...ONCE, headers },
  );
  const ability = value?.deletePod ?? {
    allowed: false,
    reason: error?.message,
  };
  const dialog = (onClose: () => void) => (
    <ConfirmDialog
      title={`Delete the pod ${name}?`}
      confirmLabel="Delete"
      run={() => berth.call('deletePod', pod, { headers })}
      onClose={onClose}
    >
      <Typography>
        It is in {namespace} on {cluster}. Its owner, if it has one, starts
        another from the present spec.
      </Typography>
    </ConfirmDialog>
  );
  return <GuardedButton label="Delete pod" ability={ability} dialog={dialog} />;
}
