import { ConfigReader } from '@backstage/config';
import { assertLoopback } from './demoSignInModule';

const check = listen => () =>
  assertLoopback(new ConfigReader({ backend: { listen } }));

it.each([{ host: '127.0.0.1' }, { host: '::1' }, 'localhost:7007'])(
  'starts on %j',
  listen => {
    expect(check(listen)).not.toThrow();
  },
);

it.each([
  undefined,
  { port: 7007 },
  { host: '0.0.0.0' },
  ':7007',
  { host: '127.0.0.1.example.com' },
])('refuses to start on %j', listen => {
  expect(check(listen)).toThrow('must stay on loopback');
});
