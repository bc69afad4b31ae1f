import { alternativesOf } from './alternativesOf';
import { childOf, isShown, type FieldNode } from './FieldNode';
import type { Section } from './hints';
import { shapeOf } from './Schema';
import { getAt, isMap, isUnset, type Draft, type Path } from './values';

const ADVANCED = 'Advanced';

interface Form {
  root: FieldNode;
  resource: Draft;
  sections: Section[];
}

export function isInline(node: FieldNode, value: unknown): boolean {
  return (
    Boolean(node.hint.inline) &&
    !node.hint.widget &&
    shapeOf(node.schema) === 'object' &&
    Object.keys(node.schema.properties ?? {}).length > 0 &&
    alternativesOf(node.schema).length === 0 &&
    (isUnset(value) || isMap(value))
  );
}

/** Whether a field stands for `path`, on which a finding can be shown. */
export function hasField(path: Path, { root, resource }: Form): boolean {
  let node = root;
  for (const key of path) {
    node = childOf(node, key);
    if (!isShown(node, root, resource)) return false;
  }
  return path.length > 0 && !isInline(node, getAt(resource, path));
}

/** The fields of an object, in the order and the sections that they are drawn in. */
export function layoutOf(object: FieldNode, form: Form) {
  const objects: FieldNode[] = [];
  const collect = (parent: FieldNode): FieldNode[] => {
    objects.push(parent);
    return Object.keys(parent.schema.properties ?? {})
      .map(key => childOf(parent, key))
      .filter(node => isShown(node, form.root, form.resource))
      .flatMap(node =>
        isInline(node, getAt(form.resource, node.path)) ? collect(node) : node,
      );
  };
  const all = ordered(collect(object));
  const groupOf = ({ hint }: FieldNode) =>
    hint.advanced ? ADVANCED : hint.group;
  const titles = new Set([
    ...form.sections.map(({ title }) => title),
    ...all.flatMap(node => groupOf(node) ?? []),
  ]);
  titles.delete(ADVANCED);
  return {
    /** The object and those inline in it. Their undeclared keys are drawn last. */
    objects,
    fields: all.filter(node => groupOf(node) === undefined),
    sections: [...titles, ADVANCED]
      .map(title => ({
        ...form.sections.find(section => section.title === title),
        title,
        fields: all.filter(node => groupOf(node) === title),
      }))
      .filter(({ fields }) => fields.length > 0),
  };
}

function ordered(nodes: FieldNode[]): FieldNode[] {
  const rank = ({ hint }: FieldNode) => hint.order ?? Number.MAX_SAFE_INTEGER;
  const sorted = [...nodes].sort(
    (a, b) => rank(a) - rank(b) || Number(b.required) - Number(a.required),
  );
  const patterns = new Set(nodes.map(({ pattern }) => pattern));
  const dependents = sorted.filter(
    ({ hint }) => hint.shownWhen && patterns.has(hint.shownWhen.path),
  );
  const withDependents = (node: FieldNode): FieldNode[] => [
    node,
    ...dependents
      .filter(({ hint }) => hint.shownWhen!.path === node.pattern)
      .flatMap(withDependents),
  ];
  // Fields that depend on one another in a ring come last.
  return [
    ...new Set([
      ...sorted
        .filter(node => !dependents.includes(node))
        .flatMap(withDependents),
      ...dependents,
    ]),
  ];
}
