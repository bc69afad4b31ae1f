import { useState } from 'react';
import FormHelperText from '@material-ui/core/FormHelperText';
import { childOf, labelOf } from '../model/FieldNode';
import { shapeOf } from '../model/Schema';
import { getAt, isEmpty, isUnset } from '../model/values';
import { AddButton } from './AddButton';
import { Field } from './Field';
import { FieldGroup } from './FieldGroup';
import { FirstOf } from './FirstOf';
import { findingsUnder, useForm, type FieldProps } from './FormContext';
import { defaultText } from './inputProps';
import { MoveButtons } from './MoveButtons';
import { RemoveButton } from './RemoveButton';
import { useFieldStyles } from './useFieldStyles';

const OPEN_ITEMS = 5;

/** A row is an item only while something is in it, so a blank one is never sent. */
export function ListField({
  node,
  value,
  onChange,
  label = labelOf(node),
}: FieldProps) {
  const classes = useFieldStyles();
  const { findings, initial } = useForm();
  const items = (value ?? []) as unknown[];
  const [edited, setEdited] = useState<{ id: number; value: unknown }[]>();
  const filled = edited?.filter(row => row.value !== undefined);
  const rows =
    filled?.length === items.length &&
    filled.every((row, at) => row.value === items[at])
      ? edited!
      : items.map((item, id) => ({ id, value: item }));

  const update = (next: typeof rows) => {
    const list = next.map(row => row.value).filter(item => item !== undefined);
    setEdited(next);
    onChange(
      list.length > 0 || isEmpty(getAt(initial, node.path)) ? list : undefined,
    );
  };
  const add = () => {
    const id = rows.reduce((last, row) => Math.max(last, row.id), -1) + 1;
    const before = node.hint.staysLast?.(rows.at(-1)?.value);
    setEdited(
      rows.toSpliced(before ? -1 : rows.length, 0, { id, value: undefined }),
    );
  };
  // A blank row gets an index past the end, at which there is no finding.
  let count = 0;
  const indexes = rows.map((row, at) =>
    row.value === undefined ? rows.length + at : count++,
  );
  const disabled = node.hint.readOnly;
  const isFlat = shapeOf(node.schema.items ?? {}) !== 'object';

  return (
    <FieldGroup node={node} label={label}>
      {isUnset(value) && defaultText(node) && (
        <FormHelperText>{defaultText(node)}</FormHelperText>
      )}
      <FirstOf
        items={rows}
        isUrgent={(row, at) =>
          row.value === undefined ||
          findingsUnder(findings, [...node.path, indexes[at]]).length > 0
        }
      >
        {(row, at) => {
          const child = childOf(node, indexes[at]);
          const name = `${child.hint.label ?? label} ${at + 1}`;
          const open =
            row.value === undefined ||
            (rows.length <= OPEN_ITEMS && node.path.length <= 4);
          return (
            <div key={row.id} className={classes.row}>
              <Field
                node={{
                  ...child,
                  hint: { open, ...(isFlat && { help: '' }), ...child.hint },
                }}
                label={name}
                value={row.value}
                onChange={next =>
                  update(
                    rows.map(each =>
                      each === row ? { id: row.id, value: next } : each,
                    ),
                  )
                }
              />
              {node.hint.ordered && !disabled && (
                <MoveButtons
                  name={name}
                  items={rows}
                  at={at}
                  onChange={update}
                />
              )}
              <RemoveButton
                name={name}
                disabled={disabled}
                onClick={() => update(rows.filter(each => each !== row))}
              />
            </div>
          );
        }}
      </FirstOf>
      {!disabled && (
        <AddButton aria-label={`Add to ${label}`} onClick={add}>
          Add
        </AddButton>
      )}
    </FieldGroup>
  );
}
