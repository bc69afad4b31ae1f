import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { parseQuantity, UNIT } from '@berth/manifests';
import type { ProjectDetails, QuotaUse } from '@berth/plugin-berth-common';
import { ObjectTable } from '../../layout/ObjectTable';
import { Meter } from '../../workloads/overview/Meter';
import { Panel } from '../../layout/Panel';
import { formatBytes } from '../../workloads/wording';

const numberOf = (amount = '0') =>
  Number(parseQuantity(amount) ?? 0n) / Number(UNIT);

/** Each namespace is drawn against the whole budget, which it can grow into. */
export function QuotaPanel({ budgets }: Pick<ProjectDetails, 'budgets'>) {
  return (
    <Panel title="Quota">
      {budgets.length === 0 && (
        <Typography variant="body2">It has no quota.</Typography>
      )}
      {budgets.map(budget => {
        const meters = Object.entries(budget.allowed).map(
          ([resource, most]) => [
            resource,
            ({ used }: QuotaUse) => (
              <Use resource={resource} used={used[resource]} most={most} />
            ),
          ],
        );
        const total = { ...budget, key: '', name: 'In all' };
        return (
          <Box key={budget.name} mb={1}>
            <Typography variant="subtitle2" component="h3">
              {budget.name}
              {budget.pooled && ', its part of a shared pool'}
            </Typography>
            <ObjectTable<QuotaUse>
              label={`Quota ${budget.name}`}
              pageSize={12}
              rows={
                budget.namespaces.length === 1
                  ? budget.namespaces
                  : [total, ...budget.namespaces]
              }
              columns={{
                Namespace: ({ name }) => name,
                ...Object.fromEntries(meters),
              }}
            />
          </Box>
        );
      })}
    </Panel>
  );
}

function Use({
  resource,
  used,
  most,
}: {
  resource: string;
  used?: string;
  most: string;
}) {
  if (used === undefined)
    return <Meter text={most} note="Use is not reported" />;
  const shown = (amount: string) =>
    /memory|storage/.test(resource) ? formatBytes(numberOf(amount)) : amount;
  return (
    <Meter
      text={`${shown(used)} of ${shown(most)}`}
      share={numberOf(used) / numberOf(most) || 0}
    />
  );
}
