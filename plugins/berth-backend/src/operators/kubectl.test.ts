import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { inNamespace, kubectl } from './kubectl';

it('keeps every value one word in a shell', () => {
  const values = fc.sample(
    fc.string({ unit: fc.constantFrom(...'a \'"$;`\\*\n(') }),
    { seed: 1, numRuns: 200 },
  );
  const script = `kubectl() { printf '%s\\0' "$@"; }; ${kubectl`get ${values} ${inNamespace(undefined)}`}`;
  expect(
    execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0'),
  ).toStrictEqual(['get', ...values, '']);
});
