import Box from '@material-ui/core/Box';
import { inOneUnit, parseQuantity } from '@berth/manifests';
import type {
  NamespaceQuota,
  ProjectDetails,
} from '@berth/plugin-berth-common';
import { ObjectTable } from '../../layout/ObjectTable';
import { Muted, Prose, Subheading } from '../../layout/Prose';
import { Meter } from '../../workloads/overview/Meter';
import { Panel } from '../../layout/Panel';

type Budget = ProjectDetails['budgets'][number];

export function QuotaPanel({ budgets }: Pick<ProjectDetails, 'budgets'>) {
  return (
    <Panel title="Quota">
      {budgets.length === 0 && <Prose>It has no quota.</Prose>}
      {budgets.map(budget => (
        <BudgetTable key={budget.name} budget={budget} />
      ))}
      {budgets.some(({ namespaces }) => namespaces.length > 1) && (
        <Muted>
          Each namespace shows its use against the part of the budget that it
          has now. That part grows by itself when more is needed, but never into
          what the others hold.
        </Muted>
      )}
    </Panel>
  );
}

function BudgetTable({ budget }: { budget: Budget }) {
  const { name, pooled, allowed, used, namespaces } = budget;
  const isAlone = namespaces.length === 1;
  const total = {
    name: isAlone ? namespaces[0].name : 'In all',
    allowed,
    used,
  };
  const rows: NamespaceQuota[] = [
    ...(pooled ? [] : [total]),
    ...(pooled || !isAlone ? namespaces : []),
  ];
  const meters = Object.keys({ ...allowed, ...used }).map(resource => {
    const word = inOneUnit(
      resource,
      rows.flatMap(row =>
        Object.values(figuresOf(row, resource)).flatMap(each => each ?? []),
      ),
    );
    return [
      resource,
      (row: NamespaceQuota) => (
        <Use {...figuresOf(row, resource)} word={word} />
      ),
    ];
  });
  return (
    <Box mb={1}>
      <Subheading>
        {name}
        {pooled && ', its part of a shared pool'}
      </Subheading>
      <ObjectTable<NamespaceQuota>
        label={`Quota ${name}`}
        pageSize={12}
        rows={rows}
        columns={{ Namespace: row => row.name, ...Object.fromEntries(meters) }}
      />
    </Box>
  );
}

function figuresOf(row: NamespaceQuota, resource: string) {
  const read = (amounts: Record<string, string> = {}) =>
    parseQuantity(amounts[resource] ?? '');
  return {
    used: read(row.used),
    has: read(row.allowed),
    more: read(row.obtainable),
    others: read(row.heldByOthers),
  };
}

function Use({
  used,
  has,
  more,
  others,
  word,
}: ReturnType<typeof figuresOf> & { word(amount: bigint): string }) {
  if (used === undefined)
    return <Meter text={word(has ?? 0n)} note="Use is not reported" />;
  const scale = has ?? used + (more ?? 0n);
  return (
    <Meter
      text={
        has === undefined
          ? `${word(used)} in use`
          : `${word(used)} of ${word(has)}`
      }
      share={Number(used) / Number(scale) || 0}
      isCapped={!more || has === undefined}
      note={
        others !== undefined && (
          <>
            <div>{more ? `Can get ${word(more)} more` : 'Can get no more'}</div>
            <div>Others hold {word(others)}</div>
          </>
        )
      }
    />
  );
}
