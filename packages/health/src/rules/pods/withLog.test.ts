import fc from 'fast-check';
import { withLog } from './withLog';

const crash = {
  level: 'broken',
  title: 'Crash loop',
  cause: 'It exits.',
  nextStep: 'Read.',
};

it.each([
  [
    [
      '2026/01/01 [warn] 1#1: the "user" directive makes sense only if the master process runs with super-user privileges',
      'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed (30: Read-only file system)',
    ],
    /writes to \/var\/cache\/nginx\/client_temp/,
  ],
  [
    [
      "Error: EROFS: read-only file system, open '/app/debug.log'",
      '    at Object.openSync (node:fs:573:18) {',
      '  errno: -30,',
      '}',
      'Node.js v24.0.0',
    ],
    /writes to \/app\/debug\.log/,
  ],
  [
    ["PermissionError: [Errno 13] Permission denied: '/data/db'"],
    /denied access to \/data\/db/,
  ],
  [
    ['/entrypoint.sh: line 4: /run/app.pid: Permission denied'],
    /denied access to \/run\/app\.pid/,
  ],
  [['Error: listen EACCES: permission denied 0.0.0.0:80'], /port below 1024/],
  [
    ["chown: changing ownership of '/var/lib/db': Operation not permitted"],
    /needs root/,
  ],
  [['/start.sh: 3: exec: java: not found'], /program java is not/],
  [["/usr/bin/env: 'node': No such file or directory"], /program node is not/],
  [['exec /app: exec format error'], /processor/],
  [
    ['exec /app: no such file or directory'],
    /interpreter or C library of the program \/app/,
  ],
  [
    [
      '\u001b[31mpanic: no route\u001b[0m',
      '',
      'goroutine 1 [running]:',
      '\t/src/main.go:9',
    ],
    /says “panic: no route”$/,
  ],
  [['ERROR: permission denied for table orders'], /^It exits\. It says/],
  [['error: settings: not found'], /^It exits\. It says/],
  [
    ['touch: /seen: Permission denied', 'fatal: no database'],
    /says “fatal: no database”, and before that/,
  ],
])('finds the decisive line in %j', (lines, cause) => {
  expect(withLog(crash, lines).cause).toMatch(cause);
});

it('leaves alone what has another cause, or no log', () => {
  const killed = { ...crash, title: 'Out of memory' };
  expect(withLog(killed, ['error: x'])).toEqual(killed);
  expect(
    withLog(crash, [
      '',
      'unable to retrieve container logs for containerd://1',
    ]),
  ).toEqual(crash);
});

it('keeps the cause to one short line, and says nothing twice', () => {
  const line = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ minLength: 2000, maxLength: 3000 }),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), lines => {
      const once = withLog(crash, lines);
      expect(once.cause).toMatch(/^[^\n]{1,1500}$/);
      expect(withLog(once, lines)).toEqual(once);
    }),
    { seed: 1 },
  );
});
