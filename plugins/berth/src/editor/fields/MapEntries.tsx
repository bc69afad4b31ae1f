import { useState } from 'react';
import { Prose } from '../../layout/Prose';
import { TextBox } from '../../layout/TextBox';
import { childOf, labelOf } from '../model/FieldNode';
import { propertyOf, restOf, shapeOf } from '../model/Schema';
import { isMap, isSame } from '../model/values';
import { AddButton } from './AddButton';
import { Field } from './Field';
import { FirstOf } from './FirstOf';
import {
  findingsUnder,
  useForm,
  useUnreadable,
  type FieldProps,
} from './FormContext';
import { RemoveButton } from './RemoveButton';
import { useFieldStyles } from './useFieldStyles';

/** Rows are kept apart from the value, since one may lack its key for a while. */
interface Row {
  id: number;
  key: string;
  /** The key as it is being typed. */
  typed?: string;
  value: unknown;
}

const BLANKS: Record<string, unknown> = { string: '', object: {}, array: [] };

/** The keys of an object that its schema does not declare. */
export function MapEntries({ node, value, onChange }: FieldProps) {
  const classes = useFieldStyles();

  const { findings } = useForm();
  const rest = restOf(node.schema);
  const entries = Object.entries(isMap(value) ? value : {});
  const isDeclared = (key: string) => Boolean(propertyOf(node.schema, key));
  const given = entries.filter(([key]) => !isDeclared(key));

  const faultsOf = (list: Row[]) => {
    const seen = new Set<string>();
    return list.map(({ key, value: held, typed }) => {
      if (key === '' && typed !== undefined)
        return held === undefined ? undefined : 'is required';
      if (seen.has(key) || isDeclared(key)) return 'is already there';
      seen.add(key);
      return undefined;
    });
  };
  const entriesOf = (list: Row[]) => {
    const faults = faultsOf(list);
    const blank = BLANKS[shapeOf(rest ?? {})];
    return list
      .filter(
        ({ key, typed }, at) => !faults[at] && (key || typed === undefined),
      )
      .map(
        row => [row.key, row.value === undefined ? blank : row.value] as const,
      )
      .filter(([, held]) => held !== undefined);
  };

  const [edited, setEdited] = useState<Row[]>();
  const rows: Row[] =
    edited &&
    isSame(Object.fromEntries(entriesOf(edited)), Object.fromEntries(given))
      ? edited
      : given.map(([key, held], id) => ({ id, key, value: held }));
  const faults = faultsOf(rows);
  useUnreadable(faults.some(Boolean));

  const update = (next: Row[]) => {
    setEdited(next);
    onChange(
      Object.fromEntries([
        ...entries.filter(([key]) => isDeclared(key)),
        ...entriesOf(next),
      ]),
    );
  };
  const edit = (row: Row, change: Partial<Row>) =>
    update(rows.map(each => (each === row ? { ...row, ...change } : each)));
  const add = () =>
    setEdited([
      ...rows,
      { id: (rows.at(-1)?.id ?? -1) + 1, key: '', typed: '', value: undefined },
    ]);

  if (!rest && rows.length === 0) return null;
  const disabled = node.hint.readOnly;
  return (
    <div>
      {!rest && (
        <Prose>
          The schema does not know these fields of{' '}
          {node.pattern || 'the resource'}:
        </Prose>
      )}
      <FirstOf
        items={rows}
        isUrgent={row =>
          row.typed !== undefined ||
          findingsUnder(findings, [...node.path, row.key]).length > 0
        }
      >
        {(row, at) => {
          const child = childOf(node, faults[at] ? '' : row.key);
          return (
            <div key={row.id} className={classes.row}>
              <TextBox
                label="Key"
                disabled={disabled}
                fault={faults[at]}
                value={row.typed ?? row.key}
                onChange={typed => edit(row, { key: typed.trim(), typed })}
              />
              <div style={{ flexGrow: 2 }}>
                <Field
                  node={{
                    ...child,
                    hint: { open: rows.length < 6, ...child.hint },
                  }}
                  label={row.key ? `Value of ${row.key}` : 'Value'}
                  value={row.value}
                  onChange={next => edit(row, { value: next })}
                />
              </div>
              <RemoveButton
                name={row.key || 'the entry'}
                disabled={disabled}
                onClick={() => update(rows.filter(each => each !== row))}
              />
            </div>
          );
        }}
      </FirstOf>
      {rest && !disabled && (
        <AddButton aria-label={`Add to ${labelOf(node)}`} onClick={add}>
          Add
        </AddButton>
      )}
    </div>
  );
}
