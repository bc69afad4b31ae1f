import type { ReactNode } from 'react';
import type { PaasConfig } from '@berth/manifests';
import { Panel } from '../../layout/Panel';
import { Columns } from '../../layout/Columns';
import { Prose } from '../../layout/Prose';
import { TablePanel } from '../../layout/TablePanel';

const amounts = (quota: Record<string, string | number> = {}) =>
  Object.entries(quota)
    .map(([resource, amount]) => `${resource} ${amount}`)
    .join(', ');

/** What projects meet most. The editor has the rest. */
export function RulesSummary({
  config: { spec },
  children,
}: {
  config: PaasConfig;
  /** Panels that come first. */
  children: ReactNode;
}) {
  const capabilities = Object.entries(spec.capabilities ?? {}).map(
    ([name, capability]) => ({ name, ...capability }),
  );
  const roles = Object.entries(spec.rolemappings ?? {}).map(
    ([name, clusterRoles]) => ({ name, clusterRoles }),
  );
  return (
    <Columns
      main={
        <>
          {children}
          <TablePanel
            label="Capabilities"
            rows={capabilities}
            empty="There are none."
            columns={{
              Name: ({ name }) => name,
              'Default quota': ({ quotas: { defaults, clusterwide } }) =>
                amounts(defaults)
                  ? amounts(defaults) + (clusterwide ? ', in one pool' : '')
                  : 'None, so it gets no namespace',
              Fields: ({ custom_fields: fields = {} }) =>
                Object.keys(fields).join(', '),
            }}
          />
        </>
      }
      side={
        <>
          <TablePanel
            label="Roles"
            rows={roles}
            empty="There are none, so no member gets access."
            columns={{
              Role: ({ name }) => name,
              ClusterRoles: ({ clusterRoles }) => clusterRoles.join(', '),
            }}
          />
          <Panel title="Largest quota of a project">
            <Prose>
              {amounts(spec.maxAllowedSubmittedQuota?.maxQuota) || 'No limit'}
            </Prose>
          </Panel>
        </>
      }
    />
  );
}
