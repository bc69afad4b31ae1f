import type { HealthReport } from '@berth/health';
import type { DeployableDetails } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { TablePanel } from '../../layout/TablePanel';

function reportOf(status: string, message: string): HealthReport {
  if (status === 'Synced') return { level: 'ok', text: 'Applied' };
  return {
    level: status === 'Error' ? 'broken' : 'waiting',
    text: status,
    detail: message,
  };
}

/** What the controller says of each object that it makes. */
export function ObjectStates({ objects }: Pick<DeployableDetails, 'objects'>) {
  if (objects.length === 0) return null;
  return (
    <TablePanel
      label="Status by object"
      rows={objects}
      columns={{
        Kind: ({ kind }) => kind,
        Name: ({ name }) => name,
        State: ({ status, message }) => (
          <Health {...reportOf(status, message)} />
        ),
      }}
    />
  );
}
