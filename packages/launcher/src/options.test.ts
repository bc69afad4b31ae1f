import { readOptions } from './options';

it.each([
  [['--emtpy'], {}, "Unknown option '--emtpy'; see ./scripts/start --help"],
  [
    ['--argocd-plugin-generator-bind-address=0.0.0.0:4355'],
    {},
    'stays on loopback',
  ],
  [['--config'], {}, 'argument missing'],
  [
    ['--config', 'nowhere.yaml'],
    {},
    '--config nowhere.yaml: there is no such file',
  ],
  [['--crds', __filename], {}, 'there is no such folder'],
  [['--crds', __dirname, '--kubeconfig', __filename], {}, 'drop one of them'],
  [
    [],
    { BERTH_PORT: '70007' },
    'BERTH_PORT is "70007"; set it to a number from 1 to 65535',
  ],
])('refuses %j with %j', (args, env, message) => {
  expect(() => readOptions(args, env)).toThrow(message);
});

it("takes the generator's address from the flag, else the variable, and keeps it on loopback", () => {
  const env = { ARGOCD_PLUGIN_GENERATOR_BIND_ADDRESS: ':1234' };
  const flag = '--argocd-plugin-generator-bind-address';
  expect(
    [[], [`${flag}=:4355`], [flag, '0']].map(
      args => readOptions(args, env).generatorAddress,
    ),
  ).toEqual(['127.0.0.1:1234', '127.0.0.1:4355', undefined]);
});
