import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, freePorts } from '@berth/local-cluster';
import {
  GENERATOR,
  HEADLESS,
  NAMESPACE,
  ROOT,
  startRelease,
} from './__testUtils__/release';

// One release goes through these tests in order, as it would in a platform team's hands.

jest.setTimeout(180_000);

const CONTROLLERS = ['paas', 'applications', 'layeredConfig'];
const active = names =>
  Object.fromEntries(names.map(name => [name, { mode: 'active' }]));
const textOf = path => readFileSync(join(ROOT, path), 'utf8');

let release;
beforeAll(async () => {
  release = await startRelease();
});
afterAll(() => release.stop());

const install = values => release.helm('upgrade --install', values);

/** `rights` maps what `kubectl auth can-i` takes to its answer. */
const expectRights = (account, rights) =>
  eventually(async () => {
    const answers = {};
    for (const right of Object.keys(rights))
      answers[right] =
        (await release.sh(
          `kubectl auth can-i ${right} --as system:serviceaccount:${NAMESPACE}:${account} || true`,
        )) === 'yes';
    expect(answers).toEqual(rights);
  });

it.each([
  [{ selfService: { enabled: true } }, 'equals cluster-admin'],
  [{ headless: { enabled: true } }, 'headless.image is empty'],
  [{ webhooks: { enabled: true } }, 'nothing would serve the webhooks'],
  [{ guardrails: [{ requireTag: true }] }, 'nothing would enforce'],
  [{ controllers: active(['pass']) }, 'no such controller'],
  [{ controllers: { paas: { mode: 'on' } } }, 'mode'],
  [{ paas: { bindableRoles: [] } }, 'bindableRoles'],
  [{ selfservice: {} }, 'selfservice'],
])('refuses %j', async (values, message) => {
  await expect(release.helm('template', values)).rejects.toThrow(
    new RegExp(`Error: .*${message}`, 's'),
  );
});

it('is packed for a release with its image, but not for a tag of another version', async () => {
  const [, version] = /^version: (.*)/m.exec(textOf('deploy/Chart.yaml'));
  const pack = tag =>
    release.sh(
      `scripts/package-chart ${tag} registry.example.com/berth:7 "$HOME/packed"`,
    );
  await expect(pack('v99.0.0')).rejects.toThrow(`has the version ${version}`);
  await pack(`v${version}`);
  expect(
    await release.sh(
      `helm template berth "$HOME/packed/berth-${version}.tgz" --set headless.enabled=true`,
    ),
  ).toContain('image: "registry.example.com/berth:7"');
});

it.each([
  [
    'cert-manager',
    'cert-manager.io/inject-ca-from: berth-system/berth-webhooks',
  ],
  ['openshift', 'service.beta.openshift.io/inject-cabundle: "true"'],
])(
  'leaves the certificate to %s, for the webhooks and the conversion',
  async (certificate, annotation) => {
    const text = await release.helm('template', {
      ...HEADLESS,
      webhooks: { enabled: true, certificate },
    });
    expect(
      text
        .split('\n---\n')
        .filter(object => object.includes(annotation))
        .map(object => /^kind: (.*)/m.exec(object)[1])
        .sort(),
    ).toEqual([
      'CustomResourceDefinition',
      'MutatingWebhookConfiguration',
      'ValidatingWebhookConfiguration',
    ]);
    expect(text).not.toMatch(/caBundle:|^kind: Secret/m);
  },
);

it('renders the example values', async () => {
  expect(
    await release.sh(
      'helm template berth deploy -f examples/headless-values.yaml',
    ),
  ).toContain('name: berth-generator');
});

it.each([
  [{}, 35],
  [{ heapPercent: 50 }, 50],
])('gives the heap its share of the memory, with %j', async (more, percent) => {
  const text = await release.helm('template', {
    headless: { ...HEADLESS.headless, ...more },
  });
  const [, options] = /name: NODE_OPTIONS\s+value: (.*)/.exec(text);
  const share = await release.sh(
    `NODE_OPTIONS=${options} node -p 'v8.getHeapStatistics().heap_size_limit / Math.min(os.totalmem(), process.constrainedMemory() || Infinity)'`,
  );
  // The limit also counts the young generation.
  expect(100 * share).toBeGreaterThanOrEqual(percent - 1);
  expect(100 * share).toBeLessThan(percent + 10);
});

it('only reads by default', async () => {
  await install({});
  await expectRights('berth', {
    'watch pods -A': true,
    'list secrets': false,
    'create deployments': false,
    'impersonate users': false,
    'get pods --subresource=log -A': false,
    'list events -A': false,
  });
});

it('impersonates and binds only the listed names', async () => {
  await install({
    selfService: { enabled: true, impersonate: { users: ['ada'] } },
    controllers: active(['paas']),
    paas: { bindableRoles: ['view'] },
  });
  await expectRights('berth', {
    'impersonate users/ada': true,
    'impersonate users/bo': false,
    'impersonate users/berth:portal-user': false,
    'impersonate groups/system:masters': false,
    'bind clusterroles/view': true,
    'bind clusterroles/admin': false,
  });
});

it.each(CONTROLLERS)(
  'gives the %s controller every right that it needs when it is on alone',
  async name => {
    await install({ ...HEADLESS, controllers: active([name]) });
    const backend = await release.run();
    await eventually(async () =>
      expect(await backend.metrics()).toMatch(/^berth_leader\{.*\} 1$/m),
    );
    const { missingRights, controllers } = await backend.report();
    expect(missingRights).toEqual([]);
    expect(controllers).not.toEqual([]);
    await backend.program.stop();
  },
);

describe('with everything headless and no portal', () => {
  let values;
  let backend;
  beforeAll(async () => {
    const [webhookPort] = await freePorts(1);
    values = {
      ...HEADLESS,
      ...GENERATOR,
      controllers: active(CONTROLLERS),
      webhooks: {
        enabled: true,
        url: `https://127.0.0.1:${webhookPort}`,
        guardrailsFailClosed: true,
      },
      guardrails: [
        { hostnameSuffixes: ['{project}.example.org', 'example.com'] },
      ],
      helmInstaller: { enabled: true },
      monitoring: { enabled: true },
    };
    await install(values);
    backend = await release.run({ webhookPort });
  });

  it('serves kubectl and Argo CD', async () => {
    await release.addSampleProjects();
    await release.sh(`
      kubectl apply -f examples/paas.yaml && kubectl wait paas/museum --for=condition=Ready --timeout=60s
      kubectl apply -f examples/application.yaml && kubectl wait -f examples/application.yaml --for=condition=Ready --timeout=60s`);
    await expect(
      release.sh(
        `kubectl patch paas/museum --type=merge -p '{"spec":{"quota":{"limits.cpu":"40"}}}'`,
      ),
    ).rejects.toThrow('40 is above the allowed 32');
    expect(await backend.generate('argocd')).toEqual(['museum', 'shop']);
    await eventually(async () =>
      expect(
        await release.sh(
          'kubectl get paas museum -o jsonpath={.status.health}',
        ),
      ).toContain('Healthy'),
    );
    expect(backend.log()).not.toMatch(/forbidden/i);
    await expectRights('berth', {
      'create namespaces': false,
      'list secrets -A': false,
    });
    await expectRights('berth-headless', { 'impersonate users': false });
  });

  it('enforces the guardrails, and moves a budget to a Service', async () => {
    await expect(
      release.sh(
        `kubectl patch -f examples/application.yaml --type=merge -p '{"spec":{"ingresses":["bank.example.org"]}}'`,
      ),
    ).rejects.toThrow('use one under museum.example.org or example.com');
    expect(
      await release.sh(
        `kubectl get validatingwebhookconfiguration berth -o jsonpath='{.webhooks[?(@.name=="guardrails.berth.dev")].failurePolicy}'`,
      ),
    ).toBe('Fail');
    await release.sh(`kubectl patch paas/museum --type=merge -p '{"spec":{"namespaces":{"dev":{},"prod":{}},"quota":{"services.loadbalancers":"1"}}}'
      kubectl wait paas/museum --for=jsonpath='{.status.budgets[0].allowed.services\\.loadbalancers}'=1`);
    const balance = namespace =>
      eventually(() =>
        release.sh(
          `kubectl -n ${namespace} create service loadbalancer door --tcp=80 && kubectl -n ${namespace} delete service door`,
        ),
      );
    await balance('museum-dev');
    await balance('museum-prod');
  });

  it('exports each metric that an alert reads, and has a runbook for each alert', async () => {
    await release.sh(`kubectl patch -f examples/application.yaml --type=merge -p '{"spec":{"port":8081}}'
      kubectl -n museum-dev create service clusterip taken --tcp=80
      sed 's/name: tickets/name: taken/' examples/application.yaml | kubectl apply -f -`);
    const alerts = textOf('deploy/alerts.yaml');
    await eventually(async () => {
      const metrics = await backend.metrics();
      for (const name of [
        ...alerts.match(/\b(berth|opr|target)_\w+/g),
        'berth_reconcile_duration_seconds_bucket',
      ])
        expect(metrics).toContain(`\n${name}{`);
    });
    for (const [, alert] of alerts.matchAll(/alert: (\w+)/g))
      expect(textOf('docs/operating.md')).toContain(`\`${alert}\``);
  });

  it('keeps the certificate on an upgrade', async () => {
    const { data } = await release.read('Secret', 'berth-webhooks');
    await install({ ...values, monitoring: { enabled: false } });
    expect((await release.read('Secret', 'berth-webhooks')).data).toEqual(data);
  });

  it('ends cleanly on SIGTERM, and frees the Lease', async () => {
    await backend.program.stop(20_000);
    expect(await backend.program.exited).toBe(0);
    expect(
      (await release.read('Lease', 'berth', 'coordination.k8s.io/v1')).spec
        .holderIdentity,
    ).toBe('');
  });

  it('deletes no CRD and no workload when it is uninstalled, and can release its finalizers', async () => {
    const inventory = () =>
      release.sh(`kubectl get crd,priorityclass,paas,namespace,applications.skiperator.kartverket.no,deployment,service,resourcequota,rolebinding -n museum-dev \
        -o jsonpath='{range .items[*]}{.metadata.uid}{.metadata.deletionTimestamp} {end}'`);
    const before = await inventory();
    await release.sh(`helm uninstall berth -n ${NAMESPACE}`);
    await expectRights('berth-headless', { 'create namespaces': false });
    await release.sh(`kubectl patch paas/museum --type=json -p '[{"op":"add","path":"/metadata/finalizers/0","value":"example.com/other"}]'
      deploy/release-finalizers`);
    expect(await inventory()).toBe(before);
    expect(
      await release.sh(
        `kubectl get paas,paasconfig,applications.skiperator.kartverket.no -A -o jsonpath='{.items[*].metadata.finalizers}'`,
      ),
    ).toBe('["example.com/other"]');
  });
});
