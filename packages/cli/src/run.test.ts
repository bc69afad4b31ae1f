import { readFileSync } from 'node:fs';
import { run } from './run';

it('prints the CRDs as they are committed; if not, run "yarn crds"', () => {
  expect(run(['crds'])).toEqual({
    code: 0,
    stdout: readFileSync(`${__dirname}/../../../deploy/crds.yaml`, 'utf8'),
  });
});

it('exits with 2 and the usage on an unknown command', () => {
  expect(run(['crd'])).toEqual({
    code: 2,
    stderr: expect.stringMatching(/^berth: cannot read "crd"\nUsage/),
  });
});
