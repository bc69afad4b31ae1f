import { readOptions } from './options';

it.each([
  [['--emtpy'], {}, "Unknown option '--emtpy'; see ./scripts/start --help"],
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
