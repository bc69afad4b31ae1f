import {
  diagnoseInstallation,
  installationState,
} from './diagnoseInstallation';
import { installationsOf } from './installations';

const NOW = Date.parse('2026-01-01T00:10:00Z');
const namespace = 'team';
const named = (name, rest) => ({ metadata: { name, namespace }, ...rest });
const subscription = (status, spec) =>
  named('db', {
    spec: { name: 'db', source: 'main', sourceNamespace: namespace, ...spec },
    status,
  });
const catalog = status => named('main', { status });
const condition = (type, reason, message) => ({
  subscription: subscription({
    conditions: [{ type, status: 'True', reason, message }],
  }),
});
const plan = status => ({
  plan: named('install-1', { spec: { approved: false }, status }),
});
const installed = (reason, message) => [
  { type: 'Installed', status: 'False', reason, message },
];
const csv = (phase, reason, more) => ({
  csvs: [
    named('db.v1', {
      spec: { install: { spec: { deployments: [{ name: 'db' }] } } },
      status: { phase, reason, ...more },
    }),
  ],
});
const installation = facts => ({
  name: 'db',
  namespace,
  subscription: subscription(),
  csvs: [],
  groups: [named('group')],
  neighbours: [],
  nearby: [],
  leftBehind: ['db.v0'],
  catalogs: [catalog({ connectionState: { lastObservedState: 'READY' } })],
  ...facts,
});
const unsatisfiable = message =>
  condition('ResolutionFailed', 'ConstraintsNotSatisfiable', message);

it.each([
  [
    'a catalog that is down',
    {
      catalogs: [
        catalog({
          connectionState: { lastObservedState: 'TRANSIENT_FAILURE' },
        }),
      ],
    },
    /stop every install/,
    'describe pods -l olm.catalogSource=main',
  ],
  [
    'a catalog with a wrong interval',
    { catalogs: [catalog({ reason: 'InvalidIntervalError' })] },
    /registryPoll/,
    'describe pods',
  ],
  [
    'a catalog that is gone',
    { catalogs: [] },
    /no catalog team\/main/,
    'get catalogsources',
  ],
  [
    'CatalogSourcesUnhealthy',
    condition('CatalogSourcesUnhealthy'),
    /catalogs' pods/,
    'get catalogsources',
  ],
  [
    'ErrorPreventedResolution',
    condition('ResolutionFailed', 'ErrorPreventedResolution'),
    /stops all resolution/,
    'get catalogsources',
  ],
  [
    'a constraint',
    unsatisfiable('other requires x'),
    /names the one at fault/,
    'describe subscriptions',
  ],
  [
    'a wrong channel',
    unsatisfiable('no operators found in channel x'),
    /does not exist/,
    'get packagemanifests',
  ],
  [
    'a leftover CSV',
    unsatisfiable(
      'a, clusterserviceversion db.v0 exists and is not referenced by a subscription',
    ),
    /left behind/,
    'delete csv db.v0',
  ],
  [
    'a starting version outside the channel',
    unsatisfiable(
      'no operators found with name db.v0 in channel fast of package db in the catalog referenced by subscription db, subscription db exists',
    ),
    /start with db.v0, which channel fast/,
    'patch subscriptions.operators.coreos.com db -n team',
  ],
  ['no OperatorGroup', { groups: [] }, /team has 0/, 'get operatorgroups'],
  [
    'two OperatorGroups',
    {
      groups: [named('a'), named('b')],
      ...plan({
        phase: 'Installing',
        conditions: installed('InstallCheckFailed'),
      }),
    },
    /team has 2/,
    'get operatorgroups',
  ],
  [
    'a missing service account',
    { groups: [named('a', { spec: { serviceAccountName: 'olm' } })] },
    /installs as olm/,
    'get serviceaccount olm',
  ],
  [
    'BundleUnpackFailed',
    condition(
      'BundleUnpackFailed',
      'BundleUnpackFailed',
      'Reason: DeadlineExceeded',
    ),
    /10 minutes.*unpack Job/,
    'get jobs',
  ],
  [
    'an unpack timeout in a plan',
    plan({
      phase: 'Failed',
      conditions: installed('InstallCheckFailed', 'DeadlineExceeded'),
    }),
    /10 minutes/,
    'get jobs',
  ],
  [
    'a Manual neighbour',
    {
      ...plan({ phase: 'RequiresApproval' }),
      neighbours: [subscription({}, { installPlanApproval: 'Manual' })],
    },
    /db in team is Manual/,
    'APPROVAL',
  ],
  [
    'a plan from when it was Manual',
    plan({ phase: 'RequiresApproval' }),
    /switching does not release/,
    'APPROVAL',
  ],
  [
    'a plan that lacks a right',
    plan({ phase: 'Installing', message: 'retrying: roles is forbidden' }),
    /for ever/,
    'describe installplan install-1',
  ],
  [
    'a plan that retries',
    plan({ phase: 'Installing', message: 'retrying: timeout' }),
    /after a minute/,
    'describe installplan',
  ],
  [
    'a failed plan',
    plan({ phase: 'Failed', conditions: installed('InstallComponentFailed') }),
    /never retried/,
    'describe installplan',
  ],
  [
    'a plan that is gone',
    condition('InstallPlanMissing'),
    /was deleted/,
    'describe subscriptions',
  ],
  [
    'RequirementsNotMet',
    csv('Pending', 'RequirementsNotMet', {
      requirementStatus: [
        { kind: 'CRD', name: 'here', status: 'Present' },
        { kind: 'CRD', name: 'gone', status: 'NotPresent' },
      ],
    }),
    /waits for CRD gone\./,
    'describe csv db.v1',
  ],
  [
    'NoOperatorGroup',
    csv('Failed', 'NoOperatorGroup'),
    /no OperatorGroup/,
    'get operatorgroups',
  ],
  [
    'TooManyOperatorGroups',
    csv('Failed', 'TooManyOperatorGroups'),
    /several/,
    'get operatorgroups',
  ],
  [
    'UnsupportedOperatorGroup',
    csv('Failed', 'UnsupportedOperatorGroup'),
    /install mode/,
    'get operatorgroups',
  ],
  [
    'NoTargetNamespaces',
    csv('Failed', 'NoTargetNamespaces'),
    /selects no namespace/,
    'get operatorgroups',
  ],
  [
    'InterOperatorGroupOwnerConflict',
    csv('Failed', 'InterOperatorGroupOwnerConflict'),
    /same APIs/,
    'get operatorgroups',
  ],
  [
    'InstallWaiting',
    csv('Installing', 'InstallWaiting'),
    /not available/,
    'describe deployment db',
  ],
  [
    'InstallCheckFailed',
    csv('Failed', 'InstallCheckFailed'),
    /not available/,
    'get pods',
  ],
  [
    'ComponentUnhealthy',
    csv('Failed', 'ComponentUnhealthy'),
    /not available/,
    'get pods',
  ],
  [
    'a veto',
    csv('Pending', 'OperatorConditionNotUpgradeable'),
    /not safe to replace/,
    'get operatorconditions',
  ],
  [
    'a reason that is new',
    csv('Failed', 'Novel'),
    /reason Novel/,
    'describe csv',
  ],
  [
    'a deprecated channel',
    condition('ChannelDeprecated'),
    /no longer supports/,
    'describe subscriptions',
  ],
])('explains %s', (_name, facts, words, command) => {
  const problems = diagnoseInstallation(installation(facts), NOW);
  expect(problems).toHaveLength(1);
  expect(`${problems[0].cause} ${problems[0].remedy}`).toMatch(words);
  expect(problems[0].command).toContain(command);
});

it('takes neither a complete plan nor AtLatestKnown for health', () => {
  const stateOf = facts => {
    const whole = installation({
      subscription: subscription({ state: 'AtLatestKnown' }),
      ...plan({ phase: 'Complete' }),
      ...facts,
    });
    return installationState(whole, diagnoseInstallation(whole, NOW)).level;
  };
  expect(
    [csv('Pending'), csv('Failed', 'ComponentUnhealthy'), csv('Succeeded')].map(
      stateOf,
    ),
  ).toEqual(['waiting', 'broken', 'ok']);
});

describe('what OLM says in passing', () => {
  const version = (name, phase, reason, spec, more) => ({
    metadata: { name, namespace, creationTimestamp: '2026-01-01T00:09:55Z' },
    spec: { version: name.split('.v')[1], ...spec },
    status: { phase, reason, ...more },
  });
  const told = (facts, now = NOW) =>
    installationsOf(namespace, installation({ plans: [], ...facts })).map(
      each => {
        const problems = diagnoseInstallation(each, now);
        const { text } = installationState(each, problems);
        return [each.name, text, ...problems.map(({ title }) => title)];
      },
    );
  const active = (type, message) => [{ type, status: 'True', message }];

  it('takes an unreferenced CSV for an upgrade, also beside it and just after it', () => {
    const conditions = active(
      'ResolutionFailed',
      'clusterserviceversion db.v1 exists and is not referenced by a subscription',
    );
    const subscriptions = [
      subscription({ installedCSV: 'db.v2', currentCSV: 'db.v2', conditions }),
      { ...subscription({ conditions }), ...named('next') },
    ];
    const next = (...status) =>
      version('db.v2', ...status, { replaces: 'db.v1' });
    expect(
      told({
        subscriptions,
        csvs: [
          version('db.v1', 'Replacing', 'BeingReplaced'),
          next('Installing', 'InstallWaiting'),
        ],
      }),
    ).toEqual([
      ['db', 'Upgrading', 'The operator is starting'],
      ['next', 'Installing', 'It waits for another upgrade'],
    ]);
    expect(told({ subscriptions, csvs: [next('Succeeded', '')] })[0]).toEqual([
      'db',
      'Ready',
    ]);
  });

  it.each([
    ['Succeeded/ Failed/ComponentUnhealthy Pending/NeedsReinstall', 'Failed'],
    ['Failed/InstallCheckFailed Pending/NeedsReinstall', 'Failed'],
    [
      'Failed/InstallCheckFailed Succeeded/ Pending/NeedsCertRotation',
      'Installing',
    ],
    ['Failed/NoOperatorGroup Pending/RequirementsUnknown', 'Installing'],
  ])('reads InstallWaiting after %s as %s', (history, text) => {
    const conditions = history
      .split(' ')
      .map(entry => entry.split('/'))
      .map(([phase, reason]) => ({ phase, reason }));
    const [[, state]] = told({
      subscriptions: [subscription({ installedCSV: 'db.v1' })],
      csvs: [
        version('db.v1', 'Installing', 'InstallWaiting', {}, { conditions }),
      ],
    });
    expect(state).toBe(text);
  });

  it('passes over an unpack that has no message, or that a plan has followed', () => {
    const unpacking = (message, more) =>
      subscription({ conditions: active('BundleUnpacking', message), ...more });
    expect(told({ subscriptions: [unpacking()] })).toEqual([
      ['db', 'Installing'],
    ]);
    expect(
      told({
        subscriptions: [
          unpacking('Bundle image pull failed.', {
            installPlanRef: { name: 'install-1' },
          }),
        ],
        plans: [plan({ phase: 'Installing' }).plan],
      }),
    ).toEqual([['db', 'Installing']]);
  });

  it('waits a minute for what a plan creates after its CSVs', () => {
    const steps = [
      {
        resolving: 'base.v1',
        resource: { kind: 'Subscription', name: 'base' },
      },
    ];
    const factsIn = phase => ({
      subscriptions: [subscription({ currentCSV: 'db.v1' })],
      csvs: ['db.v1', 'base.v1'].map(name =>
        version(name, 'Pending', 'RequirementsNotMet'),
      ),
      plans: [plan({ phase, plan: steps }).plan],
    });
    expect(told(factsIn('Installing'))).toEqual([
      ['db', 'Installing'],
      ['base.v1', 'Installing'],
    ]);
    expect(told(factsIn('Complete'), NOW + 60_000)).toEqual([
      ['db', 'Installing', 'Requirements are not met'],
      [
        'base.v1',
        'Installing',
        'Requirements are not met',
        'It has no Subscription',
      ],
    ]);
  });
});
