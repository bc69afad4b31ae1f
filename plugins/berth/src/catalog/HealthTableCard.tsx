import { stringifyEntityRef } from '@backstage/catalog-model';
import { EntityRefLink, useEntity } from '@backstage/plugin-catalog-react';
import type { HealthProblem, HealthReply } from '@berth/plugin-berth-common';
import { HealthMark } from '../health/HealthMark';
import { HealthPanel } from '../health/HealthPanel';
import { useHealth } from '../health/useHealth';
import { ObjectTable } from '../layout/ObjectTable';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';

const PAGE_SIZE = 10;

/** What a System is made of or a Group owns, the worst first. */
export function HealthTableCard() {
  const { entity } = useEntity();
  const health = useHealth({ entityRef: stringifyEntityRef(entity) });
  const { value } = health;
  const members = value?.members ?? [];
  // Many groups run nothing, and that is no cause for a warning.
  if (value && members.length + value.clusters.length === 0)
    return (
      <Panel title="Health">
        <Prose>Nothing of it that you may see runs in a cluster.</Prose>
      </Panel>
    );
  return (
    <HealthPanel
      health={{
        ...health,
        value: value && { ...value, problems: ownProblemsOf(value) },
      }}
    >
      {members.length > 0 && (
        <ObjectTable
          label="Health by entity"
          pageSize={PAGE_SIZE}
          rows={members.map(member => ({ ...member, key: member.entityRef }))}
          columns={{
            Name: ({ entityRef }) => (
              <EntityRefLink
                entityRef={entityRef}
                defaultKind="component"
                hideIcon
              />
            ),
            Health: member => (
              <>
                <HealthMark state={member.state} />
                <Prose>
                  <Why {...member} />
                </Prose>
              </>
            ),
          }}
        />
      )}
    </HealthPanel>
  );
}

/** Those that no row tells, such as a project's full quota or a failed job. */
function ownProblemsOf({ problems, members }: HealthReply): HealthProblem[] {
  // Not by title: a quoted log can sharpen that.
  const keyOf = ({ cluster, object }: HealthProblem) =>
    `${cluster} ${object.uid}`;
  const told = new Set(members.flatMap(member => member.problems.map(keyOf)));
  return problems.filter(problem => !told.has(keyOf(problem)));
}

function Why({
  summary,
  problems: [worst, ...others],
}: HealthReply['members'][number]) {
  if (!worst) return <>{summary}</>;
  return (
    <>
      <strong>{worst.title}.</strong> {worst.cause}
      {others.length > 0 && ` (${others.length} more)`}
    </>
  );
}
