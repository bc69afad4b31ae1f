import fc from 'fast-check';
import { checkLabels } from '../../core/names';
import { defaultRenderContext } from '../site/defaultRenderContext';
import { KINDS } from '../../core/kinds';
import { hashOf, shortened } from '../workload/hashes';
import { parseImage, versionOf } from '../workload/image';
import { applicationLabels } from '../workload/labels';
import { applicationWriteBack } from '../workload/writeBack';
import { planApplication } from './renderApplication';
import { APPLICATION } from './schema';
import { validateApplication } from './validateApplication';

const app = (spec, name = 'web') => ({
  ...APPLICATION,
  metadata: { name, namespace: 'shop' },
  spec: { image: 'web:1', port: 80, ...spec },
});
const plan = (spec, options) =>
  planApplication(app(spec), defaultRenderContext(options));
const render = (spec, options) =>
  Object.fromEntries(
    plan(spec, options).objects.map(object => [object.kind, object]),
  );
const podOf = (spec, options) =>
  render(spec, options).Deployment.spec.template.spec;
const namespace = labels => ({
  ...KINDS.namespace,
  metadata: { name: 'shop', labels },
});

it('makes eight objects of a minimal Application', () => {
  expect(Object.keys(render({})).sort()).toEqual([
    'AuthorizationPolicy',
    'Deployment',
    'HorizontalPodAutoscaler',
    'PeerAuthentication',
    'PodDisruptionBudget',
    'Service',
    'ServiceAccount',
    'Telemetry',
  ]);
});

it.each([
  [undefined, undefined, [2, 5], '50%'],
  [0, 0, undefined, undefined],
  [{ min: 0, max: 3 }, 0, undefined, undefined],
  [1, 1, undefined, 0],
  [{ min: 1 }, undefined, [1, 5], 0],
  [{ Min: 3, minimum: 1 }, undefined, [3, 5], '50%'],
  [{ min: 10 }, 10, undefined, '50%'],
])('scales replicas: %j', (replicas, fixed, range, minAvailable) => {
  const {
    Deployment,
    HorizontalPodAutoscaler: hpa,
    PodDisruptionBudget: pdb,
  } = render({ replicas });
  expect([
    Deployment.spec.replicas,
    hpa && [hpa.spec.minReplicas, hpa.spec.maxReplicas],
    pdb?.spec.minAvailable,
  ]).toStrictEqual([fixed, range, minAvailable]);
});

it('lets labels neither forge ownership nor break the selector', () => {
  const labels = {
    app: 'other',
    'app.kubernetes.io/name': 'other',
    'application.skiperator.no/app-name': 'other',
    'skiperator.kartverket.no/routing-name': 'other',
    tier: 'a',
  };
  const { Deployment, Certificate } = render({
    ingresses: ['a.example.com'],
    labels,
    resourceLabels: { pod: labels, Certificate: labels },
  });
  const identity = { ...applicationLabels(app()), tier: 'a' };
  expect(Certificate.metadata.labels).toEqual({ ...identity, app: 'other' });
  expect(Deployment.spec.template.metadata.labels).toMatchObject({
    ...identity,
    app: 'web',
  });
});

it('makes hyphens of the spaces in resourceLabels, and says so', () => {
  const spec = { resourceLabels: { Service: { note: 'A long value' } } };
  expect(validateApplication(app(spec))).toEqual([]);
  expect(render(spec).Service.metadata.labels.note).toBe('A-long-value');
  expect(plan(spec).warnings).toMatchObject([{ reason: 'LabelChanged' }]);
});

it('admits nobody by an empty list of rules', () => {
  const accessPolicy = { inbound: { rules: [] } };
  expect(render({ accessPolicy }).NetworkPolicy.spec).toMatchObject({
    policyTypes: ['Ingress'],
    ingress: [],
  });
  expect(
    render({
      accessPolicy,
      ingresses: ['a.example.com'],
    }).NetworkPolicy.spec.ingress.map(rule => rule.from.length),
  ).toEqual([1]);
});

it('lets a file take the place of /tmp, and makes any source a valid volume name', () => {
  const { containers, volumes } = podOf({
    filesFrom: [
      { emptyDir: 'temp-dir', mountPath: '/tmp' },
      { configMap: 'shared.name', mountPath: '/a', defaultMode: 0 },
      { configMap: 'shared.name', mountPath: '/b' },
    ],
  });
  expect(containers[0].volumeMounts.map(one => one.mountPath)).toEqual([
    '/tmp',
    '/a',
    '/b',
  ]);
  expect(volumes).toEqual([
    { name: 'ed-temp-dir', emptyDir: {} },
    {
      name: 'cm-shared-name-a5a6de0e',
      configMap: { name: 'shared.name', defaultMode: 0 },
    },
  ]);
  fc.assert(
    fc.property(
      fc.string({ minLength: 1, maxLength: 90, unit: 'grapheme', size: 'max' }),
      secret =>
        expect(
          podOf({ filesFrom: [{ secret, mountPath: '/a' }] }).volumes[1].name,
        ).toMatch(/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/),
    ),
    { seed: 1 },
  );
});

it('keeps a zero that was asked for', () => {
  const { Telemetry, Deployment } = render({
    istioSettings: {
      telemetry: { tracing: [{ randomSamplingPercentage: 0 }] },
    },
    podSettings: { terminationGracePeriodSeconds: 0 },
  });
  expect(Telemetry.spec.tracing[0].randomSamplingPercentage).toBe(0);
  expect(Deployment.spec.template.spec.terminationGracePeriodSeconds).toBe(0);
});

it.each([
  ['30ms', '0.030s'],
  ['1m30s', '90s'],
  ['1.5us', '0.000001500s'],
])('writes the retry timeout %s as %s', (perTryTimeout, seconds) => {
  const retries = { perTryTimeout, retryOnHttpResponseCodes: [503, '5xx'] };
  const { spec } = render({
    ingresses: ['a.example.com'],
    istioSettings: { retries },
  }).VirtualService;
  expect(spec.http[1].retries).toEqual({
    attempts: 2,
    perTryTimeout: seconds,
    retryOn: 'connect-failure,refused-stream,unavailable,cancelled,503,5xx',
  });
});

it('opens an IPv6 address alone, and the ports of a target in order', () => {
  const ports = [{ name: 'sql', port: 5432, protocol: 'TCP' }];
  const outbound = {
    rules: [{ application: 'api' }],
    external: [{ host: 'db', ip: '2001:db8::1', ports }],
  };
  const api = app(
    {
      port: 9000,
      additionalPorts: [{ name: 'a', port: 10000, protocol: 'UDP' }],
    },
    'api',
  );
  const manifests = [api, namespace({ 'istio.io/rev': 'a' })];
  const [toApi, toDb] = render({ accessPolicy: { outbound } }, { manifests })
    .NetworkPolicy.spec.egress;
  expect(
    toApi.ports.map(({ port, protocol }) => `${port}/${protocol}`),
  ).toEqual(['9000/TCP', '10000/UDP', '15020/TCP']);
  expect(toDb.to).toEqual([{ ipBlock: { cidr: '2001:db8::1/128' } }]);
});

it('names no user on OpenShift, unless told to', () => {
  const cloudSqlProxy = {
    connectionName: 'a:b:c',
    serviceAccount: 'a',
    ip: '10.0.0.1',
  };
  const serves = () => true;
  expect(
    JSON.stringify(podOf({ gcp: { cloudSqlProxy } }, { serves })),
  ).not.toMatch(/runAsUser|Group/);
  expect(
    podOf({}, { serves, settings: { userId: 7 } }).securityContext.fsGroup,
  ).toBe(7);
});

it('warns of what it passes over', () => {
  const { warnings } = plan({
    replicas: { minimum: 1 },
    resourceLabels: { Pod: {}, Deploymnet: {} },
    prometheus: { port: 80 },
  });
  expect(warnings.map(({ reason }) => reason)).toEqual([
    'MistypedLabel',
    'FieldIgnored',
    'MetricsNotCollected',
  ]);
});

const external = entry => ({
  accessPolicy: { outbound: { external: [entry] } },
});

it.each([
  [{ replicas: 'two' }, 'spec.replicas'],
  [{ replicas: [1] }, 'spec.replicas'],
  [{ replicas: { min: -1 } }, 'spec.replicas.min'],
  [{ replicas: { minimum: 1 } }, 'spec.replicas.minimum'],
  [{ port: 0 }, 'spec.port'],
  [{ image: 'web@sha256:abc' }, 'spec.image'],
  [{ image: 'web:' }, 'spec.image'],
  [{ ingresses: ['https://a.example.com'] }, 'spec.ingresses.0'],
  [{ ingresses: ['xn--a.no'] }, 'spec.ingresses.0'],
  [{ ingresses: ['a.no+'] }, 'spec.ingresses.0'],
  [{ ingresses: ['a.no+b', 'A.no'] }, 'spec.ingresses.1'],
  [{ idporten: { enabled: 'yes' } }, 'spec.idporten.enabled'],
  [
    {
      maskinporten: {
        enabled: false,
        requestAuthentication: { enabled: true, path: ['/'] },
      },
    },
    'spec.maskinporten.requestAuthentication.path',
  ],
  [
    { resources: { requests: { cpu: 2 }, limits: { cpu: '500m' } } },
    'spec.resources.requests.cpu',
  ],
  [{ readiness: { path: '/', port: '80' } }, 'spec.readiness.port'],
  [
    { extraContainers: [{ name: 'web', image: 'a' }] },
    'spec.extraContainers.0.name',
  ],
  [{ stateful: { enabled: true } }, 'spec.stateful.volumeClaimTemplates'],
  [external({ host: 'a b' }), 'spec.accessPolicy.outbound.external.0.host'],
  [
    external({ host: 'a', ports: [{ name: 'a', port: 1, protocol: 'TCP' }] }),
    'spec.accessPolicy.outbound.external.0.ip',
  ],
])('refuses %j', (spec, field) => {
  expect(validateApplication(app(spec))).toMatchObject([{ field }]);
});

it('has nothing more to write back once that is stored', () => {
  const merged = (target, patch) => {
    if (typeof patch !== 'object') return patch ?? target;
    const result = { ...target };
    for (const [key, value] of Object.entries(patch)) {
      if (value === null) delete result[key];
      else result[key] = merged(result[key], value);
    }
    return result;
  };
  const labels = fc.dictionary(
    fc.constantFrom('a', 'b.c/d', 'constructor', 'app.kubernetes.io/name'),
    fc.constantFrom('', 'x', 'y'),
  );
  const replicas = fc.constantFrom(
    undefined,
    1,
    'a',
    { min: 9 },
    { Min: 9 },
    { min: 9, max: 1 },
  );
  fc.assert(
    fc.property(
      labels,
      fc.array(labels, { minLength: 1 }),
      replicas,
      (own, edits, count) => {
        let stored = merged(app({ replicas: count }), {
          metadata: { labels: own },
        });
        for (const edit of edits) {
          stored = { ...stored, spec: { ...stored.spec, labels: edit } };
          stored = merged(
            stored,
            applicationWriteBack(stored, { team: 'red' }),
          );
          expect(applicationWriteBack(stored, { team: 'blue' })).toEqual({});
        }
      },
    ),
    { seed: 1 },
  );
});

it('hashes names as the format does', () => {
  expect(['example.com', 'foo.com'].map(hashOf)).toEqual([
    '56cd7aa901014e78',
    '3a90cb5d70dc06a',
  ]);
  expect(shortened('idporten-application-one')).toBe(
    'idporten-application-one-b213b9f1',
  );
});

it("does not take a registry's port for a tag", () => {
  expect(parseImage('host:5000/team/web')).toEqual({
    registry: 'host:5000',
    repository: 'team/web',
  });
  expect(versionOf('host:5000/web')).toBe('latest');
});

it('makes a valid label of any tag', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a._-]{0,100}$/, { size: 'max' }), tag =>
      expect(checkLabels('', { v: versionOf(`web:${tag}`) })).toEqual([]),
    ),
    { seed: 1 },
  );
});

const SKIPERATOR = {
  ...KINDS.configMap,
  metadata: { name: 'skiperator-config', namespace: 'skiperator-system' },
};
const reasonsOf = (spec, options) =>
  plan(spec, options).warnings.map(({ reason }) => reason);

it.each([
  [{}, [], ['cpu'], false],
  [{ replicas: { min: 1 } }, [], ['cpu'], false],
  [{ replicas: { targetMemoryUtilization: 70 } }, [], ['memory'], true],
  [{}, [SKIPERATOR], ['cpu', 'memory'], true],
  [
    { resources: { requests: { memory: '1Gi' } } },
    [SKIPERATOR],
    ['cpu', 'memory'],
    false,
  ],
])(
  'autoscales %j, and stores no other target',
  (spec, manifests, targets, warns) => {
    const { site } = defaultRenderContext({ manifests });
    const stored = {
      ...spec,
      ...applicationWriteBack(app(spec), {}, site).spec,
    };
    for (const one of [spec, stored]) {
      const { metrics } = render(one, { manifests }).HorizontalPodAutoscaler
        .spec;
      expect(metrics.map(({ resource }) => resource.name)).toEqual(targets);
      expect(reasonsOf(one, { manifests }).includes('ScalesOnMemory')).toBe(
        warns,
      );
    }
  },
);

it.each([
  [{}, 'berth-medium', false],
  [{ manifests: [SKIPERATOR] }, 'skip-medium', true],
  [{ settings: { priorityClassPrefix: 'skip-' } }, 'skip-medium', false],
  [{ settings: { priorityClassPrefix: '' } }, undefined, false],
])('with %j names the PriorityClass %s', (options, name, warns) => {
  expect(podOf({}, options).priorityClassName).toBe(name);
  expect(reasonsOf({}, options).includes('MayEvictPods')).toBe(warns);
});

it.each([
  [undefined, [], 5],
  [7, [], 3],
  [1, [], undefined],
  [undefined, [SKIPERATOR], undefined],
])(
  'with a grace period of %s s, pauses every container before it stops',
  (terminationGracePeriodSeconds, manifests, seconds) => {
    const { containers } = podOf(
      {
        podSettings: { terminationGracePeriodSeconds },
        extraContainers: [{ name: 'proxy', image: 'proxy:1' }],
      },
      { manifests },
    );
    expect(containers.map(one => one.lifecycle?.preStop.sleep.seconds)).toEqual(
      [seconds, seconds],
    );
  },
);

it("takes istio-injection for a mesh, but beside Skiperator's config only warns", () => {
  const injected = namespace({ 'istio-injection': 'enabled' });
  expect(render({}, { manifests: [injected] })).toEqual(
    render({}, { manifests: [namespace({ 'istio.io/rev': 'a' })] }),
  );
  const manifests = [injected, SKIPERATOR];
  expect(render({}, { manifests })).not.toHaveProperty('ServiceMonitor');
  expect(reasonsOf({}, { manifests })).toContain('MeshNotRecognised');
});

it('takes an ambient namespace with a revision and no injection for ambient, and rolls no pod for it', () => {
  const ambient = { 'istio.io/dataplane-mode': 'ambient' };
  const revision = { 'istio.io/rev': 'a' };
  const manifests = [
    namespace({ ...ambient, ...revision, 'istio-injection': 'disabled' }),
  ];
  const spec = { ingresses: ['a.example.com'] };
  expect(render(spec, { manifests })).toEqual(
    render(spec, { manifests: [namespace(ambient)] }),
  );
  const live = render(spec, { manifests: [namespace(revision)] }).Deployment;
  const { objects } = planApplication(app(spec), {
    ...defaultRenderContext({ manifests }),
    live,
  });
  expect(
    objects.find(({ kind }) => kind === 'Deployment').spec.template,
  ).toEqual(live.spec.template);
});

it('puts no policy on paths on ambient pods, and closes /actuator at the gateway', () => {
  const manifests = [namespace({ 'istio.io/dataplane-mode': 'ambient' })];
  const spec = { ingresses: ['a.example.com'] };
  const { AuthorizationPolicy, VirtualService } = render(spec, { manifests });
  expect(AuthorizationPolicy.spec).not.toHaveProperty('selector');
  expect(AuthorizationPolicy.spec.targetRefs).toMatchObject([
    { kind: 'Service', name: 'web' },
  ]);
  expect(VirtualService.spec.http.slice(1)).toMatchObject([
    { match: [{ uri: { prefix: '/actuator' } }], directResponse: {} },
    { match: undefined, route: [{}] },
  ]);
  const settings = { ingress: { external: { gateway: 'public' } } };
  const { rules } = render(
    { ...spec, routingProvider: 'Standard' },
    { manifests, settings },
  ).HTTPRoute.spec;
  expect(
    rules.map(rule => [rule.matches[0].path.value, rule.backendRefs?.length]),
  ).toEqual([
    ['/actuator', undefined],
    ['/', 1],
  ]);
  expect(
    reasonsOf(spec, {
      manifests,
      settings: { ingress: { provider: 'ingress' } },
    }),
  ).toContain('ActuatorNotClosed');
});

it.each([
  [{}, 'cert-manager', [{}]],
  [{}, 'none', [{}]],
  [{ redirectToHTTPS: false }, 'cert-manager', undefined],
  [
    { ingresses: ['a.no+own'] },
    'none',
    [{ hosts: ['a.no'], secretName: 'own' }],
  ],
])(
  'on OpenShift, has a Route made of %j with %s missing',
  (spec, missing, tls) => {
    const serves = ({ apiVersion }) =>
      !apiVersion.includes('istio') && !apiVersion.includes(missing);
    const { Ingress } = render({ ingresses: ['a.no'], ...spec }, { serves });
    expect(Ingress.spec.tls).toEqual(tls);
  },
);
