import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describePlan } from './describePlan';
import { unpackGrants } from './unpackGrants';

const POINTER = JSON.stringify({
  kind: 'ConfigMap',
  name: 'b',
  namespace: 'olm',
});
const step = (kind, name, manifest = POINTER) => ({
  resolving: 'db.v1',
  status: 'Unknown',
  resource: { kind, name, manifest },
});
const generated = (kind, name) => [
  step(kind, name),
  step(`${kind}Binding`, name),
];
const packed = (...files) => ({
  metadata: { annotations: { 'olm.contentEncoding': 'gzip+base64' } },
  binaryData: Object.fromEntries(
    files.map((file, at) => [at, btoa(gzipSync(file).toString('base64'))]),
  ),
});
const reading = (resource, more) => [
  { apiGroups: [''], resources: [resource], verbs: ['get'], ...more },
];
const csv = spec =>
  dump({ kind: 'ClusterServiceVersion', spec: { install: { spec } } });
const asks = (serviceAccountName, resource) => ({
  serviceAccountName,
  rules: reading(resource),
});

async function described(steps, bundle) {
  const plan = { metadata: { name: 'install-1' }, status: { plan: steps } };
  const { operators } = await describePlan(plan, { neighbours: [] }, async () =>
    unpackGrants(bundle),
  );
  const [{ objects, grantsUnread }] = operators;
  const granting = objects.filter(({ grants }) => grants);
  return {
    grants: Object.fromEntries(granting.map(each => [each.name, each.grants])),
    unread: grantsUnread,
  };
}

it('gives each generated role the rules of its own account, in whatever order the accounts come', async () => {
  const bundle = packed(
    csv({
      permissions: [asks('a', 'pods'), asks('b', 'services')],
      clusterPermissions: [asks('a', 'secrets')],
    }),
    dump({
      kind: 'ClusterRole',
      metadata: { name: 'reader' },
      rules: reading('nodes', { resourceNames: ['one'] }),
    }),
    'a: [ note that is not YAML',
  );
  const steps = [
    step('ClusterRole', 'reader'),
    step('ServiceAccount', 'b'),
    ...generated('Role', 'db.v1-b-x'),
    step('ServiceAccount', 'a'),
    ...generated('Role', 'db.v1-a-y'),
    ...generated('ClusterRole', 'db.v1-z'),
  ];
  expect(await described(steps, bundle)).toEqual({
    grants: {
      reader: ['get: nodes (only one)'],
      'db.v1-b-x': ['get: services'],
      'db.v1-a-y': ['get: pods'],
      'db.v1-z': ['get: secrets'],
    },
  });
});

it('reads a role that the step holds itself, and a bundle that is not zipped', async () => {
  const steps = [
    step('Role', 'inline', JSON.stringify({ rules: reading('pods') })),
    ...generated('ClusterRole', 'db.v1-z'),
  ];
  const data = { csv: csv({ clusterPermissions: [asks('default', 'nodes')] }) };
  expect(await described(steps, { metadata: {}, data })).toEqual({
    grants: { inline: ['get: pods'], 'db.v1-z': ['get: nodes (for default)'] },
  });
});

it('shows every rule that a CSV asks for, or says that it could not', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('a', 'b', 'default'), { maxLength: 4 }),
      fc.array(fc.constantFrom('a', 'b', 'role'), { maxLength: 8 }),
      async (accounts, order) => {
        const permissions = accounts.map((name, at) => asks(name, `r${at}`));
        const steps = order.flatMap((name, at) =>
          name === 'role'
            ? generated('Role', `x${at}`)
            : step('ServiceAccount', name),
        );
        const { grants, unread } = await described(
          [step('ClusterServiceVersion', 'db.v1'), ...steps],
          packed(csv({ permissions })),
        );
        const shown = JSON.stringify(grants).match(/r\d/g) ?? [];
        expect(Boolean(unread) || shown.length === accounts.length).toBe(true);
      },
    ),
    { seed: 1, numRuns: 200 },
  ));

it.each([
  [
    'files that together unpack to too much',
    () => packed(...Array(3).fill(Buffer.alloc(12 * 1024 * 1024))),
    /more than 32 MiB/,
  ],
  [
    'rules without end',
    () => packed(csv({ permissions: [asks('a', 'x'.repeat(1_100_000))] })),
    /more than 1 MiB/,
  ],
  [
    'a file that is not gzip',
    () => ({ ...packed(), binaryData: { a: btoa('plain') } }),
    /not valid gzip/,
  ],
  ['a bundle without the role', () => packed('kind: 7'), /does not hold/],
])('says that the grants could not be read, for %s', async (_, bundle, why) => {
  expect(await described(generated('Role', 'x'), bundle())).toEqual({
    grants: {},
    unread: expect.stringMatching(why),
  });
});
