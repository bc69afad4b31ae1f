import type { ProjectRequestPreview } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { DiffView, Fold, type Draft, type LivePreview } from '../../editor';
import { Health } from '../../layout/Health';
import { Lines, onePerLine } from '../../layout/Lines';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { Meaning, Warnings } from '../Meaning';

/** `problem` says why there is no preview, if no finding does. */
export function faultsIn({ value, error }: LivePreview<ProjectRequestPreview>) {
  const findings = (value ?? error)?.findings ?? [];
  return {
    findings,
    problem: findings.length > 0 ? undefined : error?.message,
  };
}

/** What will happen to the request, and what the project will consist of. */
export function Preview({
  preview,
  before,
  after,
}: {
  preview: LivePreview<ProjectRequestPreview>;
  before?: Draft;
  after: Draft;
}) {
  const { value } = preview;
  const { findings, problem } = faultsIn(preview);
  const isValid = value && findings.length === 0;
  const isUnchanged = findings.length === 1 && findings[0].field === '';
  let hint = problem ?? 'Give the project a name to see what will be made.';
  if (findings.length > 0)
    hint = isUnchanged
      ? ''
      : 'Complete or correct the form to see what will be made.';
  else if (before && !problem) hint = '';
  return (
    <Panel title="Preview">
      <div role="status">
        {isValid ? <Verdict {...value} /> : <Prose>{hint}</Prose>}
        <Warnings warnings={value?.warnings ?? []} />
      </div>
      {isValid && <Meaning changes={value.changes} />}
      {before && (
        <Box my={2}>
          <Fold title="The whole diff">
            <DiffView
              label="Your changes"
              whole
              before={before}
              after={after}
            />
          </Fold>
        </Box>
      )}
      {isValid && (
        <ObjectTable
          label="Objects"
          pageSize={10}
          rows={byNamespace(value.objects)}
          columns={{
            Namespace: ({ name }) => name || 'Cluster-wide',
            Holds: ({ objects }) => onePerLine(objects),
          }}
        />
      )}
    </Panel>
  );
}

function byNamespace(objects: ProjectRequestPreview['objects']) {
  const groups = Map.groupBy(objects, ({ kind, name, namespace = '' }) =>
    kind === 'Namespace' ? name : namespace,
  );
  return [...groups].map(([name = '', members]) => ({
    name,
    objects: members
      .filter(({ kind }) => kind !== 'Namespace')
      .map(each => `${each.kind} ${each.name}`),
  }));
}

function Verdict({ waitsBecause }: ProjectRequestPreview) {
  return (
    <Box mb={1}>
      {waitsBecause.length === 0 ? (
        <Health level="ok" text="It will be approved at once" />
      ) : (
        <>
          <Health level="waiting" text="It will wait for an approver" />
          <Lines lines={waitsBecause} />
        </>
      )}
    </Box>
  );
}
