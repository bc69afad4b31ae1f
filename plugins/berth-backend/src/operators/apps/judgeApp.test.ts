import { Inventory } from '@berth/health';
import { judgeApp } from './judgeApp';

const NOW = Date.parse('2026-01-01T01:00:00Z');
const PASSWORD = 'urn:alm:descriptor:com.tectonic.ui:password';
const offer = {
  summary: {},
  specDescriptors: [{ path: 'password', urns: [PASSWORD] }],
  statusDescriptors: [],
};
const DOWN = { title: 'The operator is not running', cause: '', remedy: '' };
const OVER =
  'pods "db-0" is forbidden: exceeded quota: small, requested: pods=1';
const ready = (status, more) => ({
  conditions: [{ type: 'Ready', status, ...more }],
});

/** An hour old, and without pods. */
function judged(status, { trouble, warning } = {}) {
  const object = {
    apiVersion: 'example.com/v1',
    kind: 'Db',
    metadata: {
      name: 'db',
      uid: 'db',
      generation: 2,
      creationTimestamp: '2026-01-01T00:00:00Z',
    },
    spec: { password: 'hunter-two' },
    status,
  };
  const events = warning ? [{ type: 'Warning', message: warning }] : [];
  return judgeApp(object, offer, trouble, {
    inventory: new Inventory(
      new Map([['db', { type: 'customresources', object }]]),
    ),
    events: new Map([['db', events]]),
    sees: () => true,
    now: NOW,
  });
}

const JUST_NOW = { lastTransitionTime: '2026-01-01T00:59:00Z' };

it.each([
  ['ready', ready('True'), {}, 'healthy'],
  ['ready, with an old warning', ready('True'), { warning: OVER }, 'healthy'],
  [
    'ready, by an operator that is down',
    ready('True'),
    { trouble: DOWN },
    'unknown',
  ],
  ['silent on whether it is ready', { nodes: 3 }, {}, 'unknown'],
  ['in a phase of its own', { phase: 'Hibernated' }, {}, 'unknown'],
  ['not ready for a minute', ready('False', JUST_NOW), {}, 'progressing'],
  ['just edited', ready('True', { observedGeneration: 1 }), {}, 'progressing'],
  [
    'starting for an hour',
    { phase: 'Starting' },
    {},
    'It is not becoming ready',
  ],
  ['failed', { phase: 'Failed' }, {}, 'Its operator reports a fault'],
  [
    'refused in its status',
    ready('False', { ...JUST_NOW, message: OVER }),
    {},
    'Quota exceeded',
  ],
  [
    'refused in an event',
    ready('False', JUST_NOW),
    { warning: OVER },
    'Quota exceeded',
  ],
  [
    'edited while its operator is down',
    { observedGeneration: 1 },
    { trouble: DOWN },
    DOWN.title,
  ],
])('judges an app that is %s', (_, status, around, expected) => {
  const {
    findings = [],
    lastResort,
    verdict,
    withoutPods,
  } = judged(status, around);
  const broken = findings.find(({ level }) => level === 'broken') ?? lastResort;
  expect(broken?.title ?? (verdict ?? withoutPods).state).toBe(expected);
});

it('quotes no password from a status or an event', () => {
  const { lastResort } = judged(
    { phase: 'Failed', message: 'hunter-two is too weak' },
    { warning: 'cannot set hunter-two' },
  );
  expect(lastResort).toMatchObject({
    cause: 'Db db is Failed: *** is too weak',
    evidence: 'cannot set ***',
  });
});
