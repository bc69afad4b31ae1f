import { InfoCard } from '@backstage/core-components';
import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import type { ClusterWorkloads } from '@berth/plugin-berth-common';
import { Health } from '../layout/Health';
import { Notice } from '../layout/Notice';
import { ObjectTable, type ObjectTableProps } from '../layout/ObjectTable';
import { summarize } from './summarize';

export function ClusterCard({ item }: { item: ClusterWorkloads }) {
  const { cluster, errors, staleForMs } = item;
  const { health, workloads, services, pods } = summarize(item);
  return (
    <Box mb={2}>
      <InfoCard title={cluster.title ?? cluster.name}>
        <Box mb={2} role="status">
          <Health {...health} />
        </Box>
        {errors.length > 0 && (
          <Notice
            severity="warning"
            title={
              staleForMs === undefined
                ? 'Not everything could be read'
                : `Shown as it was ${Math.round(staleForMs / 1000)} s ago`
            }
          >
            {errors.map(({ message }) => (
              <div key={message}>{message}</div>
            ))}
          </Notice>
        )}
        <Section
          label="Workloads"
          rows={workloads}
          columns={{
            Kind: row => row.kind,
            State: row => <Health {...row.health} />,
            Image: row => row.images,
          }}
        />
        <Section
          label="Services"
          rows={services}
          columns={{ Type: row => row.type, Ports: row => row.ports }}
        />
        <Section
          label="Pods"
          rows={pods}
          columns={{
            State: row => <Health {...row.health} />,
            Restarts: row => row.restarts,
          }}
        />
      </InfoCard>
    </Box>
  );
}

function Section<Row extends { name: string; namespace?: string }>({
  label,
  rows,
  columns,
}: ObjectTableProps<Row>) {
  if (rows.length === 0) return null;
  return (
    <Box mb={3}>
      <Typography variant="h6" component="h3">
        {label}
      </Typography>
      <ObjectTable
        label={label}
        rows={rows}
        columns={{
          Name: row => row.name,
          Namespace: row => row.namespace,
          ...columns,
        }}
      />
    </Box>
  );
}
