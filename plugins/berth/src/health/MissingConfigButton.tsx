import type { HealthProblem } from '@berth/plugin-berth-common';
import { useSelfService } from '../api/useSelfService';
import { ConfigButton } from '../applications/config/ConfigButton';

/** For a problem that has `missing`. A read-only cluster gets no button. */
export function MissingConfigButton({
  cluster,
  object,
  missing,
}: HealthProblem) {
  const { kind, name, key } = missing!;
  if (!useSelfService().includes(cluster)) return null;
  return (
    <ConfigButton
      label={key ? 'Add the key' : 'Create it'}
      address={{ cluster, namespace: object.namespace!, kind, name }}
    />
  );
}
