import { Prose } from '../../layout/Prose';
import { Stack } from '../../layout/Stack';
import type { FieldNode } from '../model/FieldNode';
import { layoutOf } from '../model/layoutOf';
import { getAt, isEmpty, isMap, setAt, type Path } from '../model/values';
import { Field } from './Field';
import { FieldFold } from './FieldFold';
import { FirstOf } from './FirstOf';
import { findingsUnder, useForm, type FieldProps } from './FormContext';
import { MapEntries } from './MapEntries';

/** An object's fields, then its sections, then its other keys. */
export function ObjectBody({ node, value, onChange }: FieldProps) {
  const form = useForm();
  const { fields, sections, objects } = layoutOf(node, form);
  const below = (path: Path) => path.slice(node.path.length) as string[];

  /** An object that the user empties goes, unless it came that way. */
  const unlessEmptied = (path: Path, next: unknown) =>
    isEmpty(next) && path.length > 1 && !isEmpty(getAt(form.initial, path))
      ? undefined
      : next;
  const change = (path: Path, next: unknown) => {
    // The server gives an object its default only while it is absent.
    const base =
      value ?? (isMap(node.schema.default) ? node.schema.default : {});
    let changed = next;
    for (let at = path.length - 1; at >= node.path.length; at--) {
      const parent = path.slice(0, at);
      changed = unlessEmptied(
        parent,
        setAt(getAt(base, below(parent)), [path[at] as string], changed),
      );
    }
    onChange(changed);
  };
  const draw = (nodes: FieldNode[], open?: boolean) => (
    <FirstOf
      items={nodes}
      isUrgent={({ path }) => findingsUnder(form.findings, path).length > 0}
    >
      {child => (
        <Field
          key={child.pattern}
          node={open ? { ...child, hint: { open, ...child.hint } } : child}
          value={getAt(value, below(child.path))}
          onChange={next => change(child.path, next)}
        />
      )}
    </FirstOf>
  );

  return (
    <Stack>
      {draw(fields)}
      {sections.map(({ title, description, open, fields: inside }) => (
        <FieldFold
          key={title}
          title={title}
          open={open}
          paths={inside.map(({ path }) => path)}
        >
          <Stack>
            {description && <Prose>{description}</Prose>}
            {draw(inside, inside.length === 1)}
          </Stack>
        </FieldFold>
      ))}
      {objects.map(object => (
        <MapEntries
          key={object.pattern}
          node={object}
          value={getAt(value, below(object.path))}
          onChange={next =>
            change(object.path, unlessEmptied(object.path, next))
          }
        />
      ))}
    </Stack>
  );
}
