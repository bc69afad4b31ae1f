import type { ReactNode } from 'react';
import { valuesAt } from '@berth/manifests';
import type {
  OperatorAppDetail,
  OperatorDescriptor,
} from '@berth/plugin-berth-common';
import LinearProgress from '@material-ui/core/LinearProgress';
import { Fold, textAt, writeYaml } from '../../editor';
import { isContainer, isMap, isUnset } from '../../editor/model/values';
import { FieldList } from '../../layout/FieldList';
import { onePerLine } from '../../layout/Lines';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { TablePanel } from '../../layout/TablePanel';
import { OuterLink } from '../../workloads/OuterLink';
import { DESCRIPTOR, UI } from '../form/descriptors';

const CONDITIONS = `${DESCRIPTOR}io.kubernetes.conditions`;
const WRAPPED = {
  margin: 0,
  whiteSpace: 'pre-wrap',
  overflowWrap: 'anywhere',
  fontSize: 12,
} as const;

/** The operator's status descriptors, its conditions, and then all of it. */
export function StatusPanels({
  app: { status, statusDescriptors },
}: {
  app: Pick<OperatorAppDetail, 'status' | 'statusDescriptors'>;
}) {
  if (!isMap(status)) return null;
  const shown = statusDescriptors.filter(
    ({ urns }) => !urns.includes(`${UI}hidden`),
  );
  const valuesOf = ({ path }: OperatorDescriptor) =>
    valuesAt(status, path).filter(value => !isUnset(value));
  const isConditions = ({ path, urns }: OperatorDescriptor) =>
    path === 'conditions' || urns.includes(CONDITIONS);
  const fields = shown
    .filter(descriptor => !isConditions(descriptor))
    .map(descriptor => {
      const values = valuesOf(descriptor);
      return [
        descriptor.displayName ?? descriptor.path,
        <div key="value" title={descriptor.description}>
          {values.length === 0
            ? 'None'
            : onePerLine(values.map(value => draw(value, descriptor.urns)))}
        </div>,
      ];
    });
  const conditions = [
    ...new Set([
      status.conditions,
      ...shown.filter(isConditions).flatMap(valuesOf),
    ]),
  ]
    .flat()
    .filter(isMap);
  const column = (key: string) => (condition: object) =>
    textAt(condition, [key]) ?? '–';
  return (
    <>
      <Panel title="Status">
        <FieldList fields={Object.fromEntries(fields)} />
        <Fold title="As YAML" open={fields.length + conditions.length === 0}>
          <pre style={WRAPPED}>{writeYaml(status)}</pre>
        </Fold>
      </Panel>
      {conditions.length > 0 && (
        <TablePanel<object>
          label="Conditions"
          rows={conditions}
          byPlace
          columns={{
            Type: column('type'),
            Status: column('status'),
            Reason: column('reason'),
            Message: column('message'),
            Since: column('lastTransitionTime'),
          }}
        />
      )}
    </>
  );
}

/** A descriptor that is unknown, or does not fit the value, leaves it as text. */
function draw(value: unknown, urns: string[]): ReactNode {
  if (urns.includes(`${UI}podStatuses`) && isMap(value))
    return <Members states={value} />;
  if (isContainer(value)) return <pre style={WRAPPED}>{writeYaml(value)}</pre>;
  const text = String(value);
  if (urns.includes(`${DESCRIPTOR}org.w3:link`))
    return <OuterLink href={text} />;
  const kind = urns
    .find(urn => urn.startsWith(`${DESCRIPTOR}io.kubernetes:`))
    ?.split(/[:~]/)
    .at(-1);
  return kind ? (
    <a
      href="#owned-objects"
      style={{ color: 'inherit', textDecoration: 'underline' }}
    >{`${kind} ${text}`}</a>
  ) : (
    text
  );
}

function Members({ states }: { states: Record<string, unknown> }) {
  const groups = Object.entries(states).flatMap(([state, names]) =>
    Array.isArray(names) && names.length > 0
      ? [{ state, names: names.filter(name => !isContainer(name)) }]
      : [],
  );
  const total = groups.reduce((sum, { names }) => sum + names.length, 0);
  if (total === 0) return <>None</>;
  return groups.map(({ state, names }) => (
    <div key={state}>
      <Prose>
        {names.length} of {total} {state}: {names.join(', ')}
      </Prose>
      <LinearProgress
        aria-hidden
        variant="determinate"
        value={(100 * names.length) / total}
        style={{ maxWidth: 240, marginBottom: 4 }}
      />
    </div>
  ));
}
