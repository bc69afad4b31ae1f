import fc from 'fast-check';
import { healthCsv } from './healthCsv';

const item = (summary, name = 'web') => ({
  cluster: 'local',
  type: 'Application',
  object: { kind: 'Application', namespace: 'shop', name },
  state: 'degraded',
  summary,
  problems: [],
  addresses: [],
});

/** By RFC 4180, for a file whose cells are all quoted. */
function read(csv) {
  const rows = [[]];
  for (const [, cell, end] of csv
    .slice(1)
    .matchAll(/"((?:[^"]|"")*)"(,|\r\n)/gy)) {
    rows.at(-1).push(cell.replaceAll('""', '"'));
    if (end !== ',') rows.push([]);
  }
  const [headings, ...rest] = rows.slice(0, -1);
  return rest.map(row =>
    Object.fromEntries(row.map((cell, at) => [headings[at], cell])),
  );
}

it('keeps any text whole in its cell, and starts no cell as a formula', () => {
  const unit = fc.constantFrom(...'=+-@\t\r\n ",\'aé1');
  fc.assert(
    fc.property(fc.string({ unit }), text => {
      const rows = read(healthCsv([item(text)], []));
      expect(rows).toMatchObject([{ Name: 'web', Addresses: '' }]);
      expect(rows[0].Summary.replace(/^'/, '')).toBe(text);
      expect(rows[0].Summary).not.toMatch(/^(\s*[=+\-@]|[\t\r])/);
    }),
    { seed: 1 },
  );
});

it.each(['007', '1e5', '3-4'])(
  'keeps the name %s from becoming a number or a date',
  name => {
    expect(read(healthCsv([item('', name)], []))[0].Name).toBe(`'${name}`);
  },
);

it('has a row for a cluster that could not be read', () => {
  expect(
    read(healthCsv([], [{ cluster: 'edge', reason: 'It is down' }])),
  ).toMatchObject([
    { Cluster: 'edge', State: 'unknown', Summary: 'It is down' },
  ]);
});
