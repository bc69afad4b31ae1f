import fc from 'fast-check';
import { CONFIG_MAP, useCluster } from '../__testUtils__/useCluster';
import { LabelSelector, SelectorError } from './LabelSelector';

const t = useCluster();

const key = fc.constantFrom(
  'a',
  'b',
  'in',
  'x.io/c',
  'constructor',
  '-bad',
  'X.io/c',
  'a/b/c',
);
const value = fc.constantFrom('1', '2', '10', 'v', '', 'in', 'bad-', '-1');
const space = fc.constantFrom('', ' ');
const requirement = fc.oneof(
  key,
  key.map(name => `!${name}`),
  fc
    .tuple(key, space, fc.constantFrom('=', '==', '!=', '<', '>'), space, value)
    .map(parts => parts.join('')),
  fc
    .tuple(
      key,
      fc.constantFrom('in', 'notin'),
      fc.array(value, { maxLength: 2 }),
    )
    .map(
      ([name, operator, values]) =>
        `${name} ${operator} (${values.join(', ')})`,
    ),
);
const selectorText = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .array(requirement, { maxLength: 3 })
      .map(parts => parts.join(',')),
  },
  {
    weight: 1,
    arbitrary: fc
      .array(
        fc.constantFrom('a', '1', ' ', ',', '(', ')', '=', '!', ' in ', '<'),
        { maxLength: 6 },
      )
      .map(parts => parts.join('')),
  },
);

it('accepts, refuses and matches as the API server does, also after being printed', async () => {
  const labelSets = [
    {},
    { a: '1' },
    { a: '2', b: 'v' },
    { a: '10', in: 'in' },
    { a: '', 'x.io/c': 'v' },
    { b: '1', constructor: 'v' },
  ];
  const objects = await Promise.all(
    labelSets.map((labels, index) =>
      t.admin.create(t.configMap(`c${index}`, {}, { labels })),
    ),
  );
  const names = list => list.map(({ metadata }) => metadata.name);
  const theirs = labelSelector =>
    t.admin.list(CONFIG_MAP, { namespace: t.namespace, labelSelector }).then(
      ({ items }) => names(items),
      error => error.statusCode,
    );
  const ours = text => {
    try {
      const selector = LabelSelector.parse(
        LabelSelector.parse(text).toString(),
      );
      return names(
        objects.filter(({ metadata }) => selector.matches(metadata.labels)),
      );
    } catch (error) {
      return error instanceof SelectorError ? 400 : error;
    }
  };
  await fc.assert(
    fc.asyncProperty(selectorText, async text =>
      expect(ours(text)).toEqual(await theirs(text)),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

it('never reads a label value as syntax', () => {
  expect(() => LabelSelector.fromLabels({ a: 'x,b=y' })).toThrow(
    'is not a label value',
  );
});
