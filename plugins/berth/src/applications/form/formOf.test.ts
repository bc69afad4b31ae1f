import { DEPLOYABLES, SKIP_JOB_V1ALPHA1 } from '@berth/manifests';
import { childOf } from '../../editor/model/FieldNode';
import { hasField, isInline, layoutOf } from '../../editor/model/layoutOf';
import { rootOf } from '../../editor/model/rootOf';
import { formOf } from './formOf';

function open(type) {
  const { schema, hints, sections } = formOf(type);
  return { root: rootOf(schema, hints), resource: {}, sections };
}

function nodesUnder(node) {
  const keys = node.schema.items
    ? [0]
    : Object.keys(node.schema.properties ?? {});
  return keys
    .map(key => childOf(node, key))
    .flatMap(child => [child, ...nodesUnder(child)]);
}

const VERSIONS = [...DEPLOYABLES, SKIP_JOB_V1ALPHA1];

it.each(VERSIONS)('has a field for all of a $kind of $apiVersion', type => {
  const form = open(type);
  const nodes = nodesUnder(childOf(form.root, 'spec')).filter(
    node => !isInline(node),
  );
  expect(nodes.length).toBeGreaterThan(5);
  expect(nodes.filter(({ path }) => !hasField(path, form))).toEqual([]);
});

it('has no hint for a field that no kind has', () => {
  const known = VERSIONS.flatMap(type => nodesUnder(open(type).root)).map(
    ({ pattern }) => pattern,
  );
  expect(
    Object.keys(formOf(DEPLOYABLES[0]).hints).filter(
      pattern => !known.includes(pattern),
    ),
  ).toEqual([]);
});

it("asks for four things on an Application's first screen", () => {
  const form = open(DEPLOYABLES[0]);
  expect(
    layoutOf(form.root, form).fields.map(({ path }) => path.at(-1)),
  ).toEqual(['namespace', 'name', 'image', 'port']);
});
