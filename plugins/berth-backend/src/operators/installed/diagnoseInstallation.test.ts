import {
  diagnoseInstallation,
  installationState,
} from './diagnoseInstallation';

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
  const problems = diagnoseInstallation(installation(facts));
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
    return installationState(whole, diagnoseInstallation(whole)).level;
  };
  expect(
    [csv('Pending'), csv('Failed', 'ComponentUnhealthy'), csv('Succeeded')].map(
      stateOf,
    ),
  ).toEqual(['waiting', 'broken', 'ok']);
});
