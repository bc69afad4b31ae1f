import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { eventually, sampleBundle, schemalessCrd } from '@berth/local-cluster';
import {
  CSV,
  INSTALL_PLAN,
  OPERATOR_GROUP,
  SUBSCRIPTION,
} from '@berth/manifests';
import { expectOnlyAuthored, MARKED } from '../__testUtils__/gitOpsMarks';
import {
  component,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';
import { operatorsApi, project } from './__testUtils__/operatorsApi';
import { realCrds } from './__testUtils__/realCrds';

const STORES = 'keyvaluestores.samples.berth.dev';
const STORE = { apiVersion: 'samples.berth.dev/v1', kind: 'KeyValueStore' };
const RBAC = 'rbac.authorization.k8s.io';

function oddPackage() {
  const kind = {
    kind: 'Oddity',
    displayName: 'Oddity',
    description: '',
    properties: {},
    example: { name: 'a', spec: {} },
  };
  const bundle = sampleBundle(
    {
      name: 'odd',
      displayName: 'Odd',
      summary: 'Odd.',
      category: '',
      colour: 'red',
      owns: kind,
    },
    '1.0.0',
  );
  bundle.csv.metadata.annotations['alm-examples'] = '[{"kind": ';
  bundle.csv.spec.icon = [
    { mediatype: 'text/html', base64data: btoa('<script>1</script>') },
  ];
  bundle.csv.spec.links = [
    { name: 'Bad', url: 'data:text/html,1' },
    { name: 'Good', url: 'https://example.com' },
  ];
  return { name: 'odd', channels: { stable: [bundle] } };
}

let cluster;
let backend;
const audit = [];
const auditor = createServiceFactory({
  service: coreServices.auditor,
  deps: {},
  factory: () => ({
    createEvent: async ({ eventId, meta }) => ({
      success: async () => audit.push({ eventId, meta }),
      fail: async ({ error }) =>
        audit.push({
          eventId,
          meta,
          error: JSON.stringify([error.message, error]),
        }),
    }),
  }),
});

beforeAll(async () => {
  cluster = await startBerthCluster({
    standIns: true,
    olm: { images: { 'example.com/odd': [oddPackage()] } },
    objects: [
      ...realCrds,
      schemalessCrd('example.com/v1', 'Widget'),
      schemalessCrd('example.com/v1', 'Gadget', 'Cluster'),
      ...project('shop', { 'shop-team': 'admin', 'shop-viewers': 'view' }),
      ...project('billing', { 'billing-team': 'admin' }),
      ...project('tools', {}),
    ],
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: { selfService: true } } },
    entities: [
      component('web', { 'backstage.io/kubernetes-label-selector': 'app=web' }),
    ],
    features: [auditor],
  });
});
afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

const { call, get, admin, shows } = operatorsApi(() => backend);
const names = ({ items }) => items.map(({ name }) => name);
const request = (name, namespace, more) => ({
  package: { name, catalog: 'samples', catalogNamespace: 'olm' },
  namespace,
  mode: 'OwnNamespace',
  ...more,
});
const refusal = async (body, status = 400) =>
  (await admin('post', 'operators', body, status)).error.message;
const all = async (kind, namespace) =>
  (await cluster.client.list(kind, { namespace })).items;
const store = (name, spec, namespace = 'shop') => ({
  ...STORE,
  metadata: { name, namespace },
  spec: { replicas: 1, storage: { size: '1Gi' }, ...spec },
});

describe('catalogs', () => {
  it('lists and searches packages without their icons', async () => {
    const page = await shows('shop-dev', 'operator-packages', {
      total: 4,
      unread: [],
    });
    expect(JSON.stringify(page)).not.toMatch(/base64/);
    expect(
      names(await get('shop-dev', 'operator-packages?search=MESSAGE+queues')),
    ).toEqual(['queue']);
    expect(
      names(await get('shop-dev', 'operator-packages?category=Security')),
    ).toEqual(['signer']);
    expect(
      (await get('shop-dev', 'operator-packages/olm/samples/queue/icon')).url,
    ).toMatch(/^data:image\/svg\+xml;base64,/);
    expect(await get('stranger', 'operator-packages')).toMatchObject({
      total: 0,
    });
  });

  it('shows a private catalog only in its namespace, and leaves out what could run script', async () => {
    const catalog = {
      name: 'odd',
      namespace: 'billing',
      image: ' example.com/odd ',
      secrets: ['pull'],
      pollMinutes: 30,
    };
    await call('billing-dev', 'post', 'operator-catalogs', catalog, 403);
    await admin(
      'post',
      'operator-catalogs',
      { ...catalog, image: 'https://example.com/odd' },
      400,
    );
    await admin('post', 'operator-catalogs', catalog, 201);
    await shows('billing-dev', 'operator-packages', { total: 5 });
    const path = 'operator-packages/billing/odd/odd';
    expect((await get('billing-dev', path)).links).toEqual([
      { name: 'Good', url: 'https://example.com' },
    ]);
    expect(await get('billing-dev', `${path}/icon`)).toEqual({});
    await get('shop-dev', path, 404);
    expect(names(await get('shop-dev', 'operator-catalogs'))).toEqual([
      'samples',
    ]);
    const odd = { name: 'odd', catalog: 'odd', catalogNamespace: 'billing' };
    expect(await refusal(request('odd', 'shop', { package: odd }))).toMatch(
      /visible only in billing/,
    );

    await admin(
      'post',
      'operators',
      request('odd', 'billing', { package: odd }),
      201,
    );
    await shows('billing-dev', 'operator-kinds/odditys.samples.berth.dev', {
      example: { kind: 'Oddity', metadata: { namespace: 'billing' } },
    });
    await shows('billing-dev', 'operator-kinds', { total: 1 });
    expect(await get('shop-dev', 'operator-kinds')).toMatchObject({ total: 0 });
    await get('shop-dev', 'operator-kinds/odditys.samples.berth.dev', 404);
  });

  it('blames a catalog that cannot be pulled', async () => {
    await admin(
      'post',
      'operator-catalogs',
      { name: 'typo', namespace: 'billing', image: 'example.com/typo' },
      201,
    );
    await shows('billing-dev', 'operators/billing/odd', {
      state: { level: 'warning', text: 'Ready' },
      problems: [
        { title: 'Catalog typo is not ready' },
        { cause: expect.stringMatching(/stops all resolution/) },
      ],
    });
    await admin('delete', 'operator-catalogs/billing/typo');
    await shows('billing-dev', 'operators/billing/odd', { problems: [] });
  });
});

describe('operators', () => {
  it('creates nothing for a dry run, or for someone who may not create all of it', async () => {
    expect(
      await admin('post', 'operators?dryRun=true', request('signer', 'fresh')),
    ).toMatchObject({
      objects: [
        { kind: 'Namespace' },
        { kind: 'OperatorGroup' },
        { kind: 'Subscription' },
      ],
    });
    const { error } = await call(
      'shop-dev',
      'post',
      'operators',
      request('signer', 'shop'),
      403,
    );
    expect(error.message).toMatch(/new OperatorGroup in shop/);
    await call(undefined, 'post', 'operators', request('signer', 'shop'), 403);
    await admin('post', 'operators?dryRun=yes', request('signer', 'shop'), 400);
    expect(await all(SUBSCRIPTION, 'shop')).toEqual([]);
    expect(
      await cluster.client.find({
        apiVersion: 'v1',
        kind: 'Namespace',
        name: 'fresh',
      }),
    ).toBeUndefined();
  });

  it('installs an older version by approval, upgrades it, and switches its channel', async () => {
    const path = 'operators/shop/keyvalue';
    expect(
      await admin(
        'post',
        'operators',
        request('keyvalue', 'shop', { version: '1.0.0' }),
        201,
      ),
    ).toMatchObject({
      approval: 'Manual',
      warnings: [expect.stringMatching(/upgrade 1.0.0 to 1.1.0/)],
    });
    const awaiting = version => ({
      plan: {
        awaitsApproval: true,
        operators: [{ csv: `keyvalue.v${version}` }],
      },
    });
    const first = await shows('shop-dev', path, {
      ...awaiting('1.0.0'),
      state: { text: 'Needs approval' },
      may: { approve: false },
    });
    await call(
      'shop-dev',
      'post',
      `${path}/approve`,
      { plan: first.plan.name },
      403,
    );
    await admin('post', `${path}/approve`, { plan: first.plan.name });

    const second = await shows('shop-dev', path, {
      ...awaiting('1.1.0'),
      version: '1.0.0',
      upgrade: '1.1.0',
      state: { level: 'ok' },
    });
    await admin('post', `${path}/approve`, { plan: first.plan.name }, 409);
    await admin('post', `${path}/approve`, { plan: second.plan.name });
    await shows('shop-dev', path, { version: '1.1.0', state: { level: 'ok' } });

    await admin('patch', path, { channel: 'fats' }, 400);
    await admin('patch', path, { channel: 'fast' });
    await shows('shop-dev', path, { ...awaiting('2.0.0'), upgrade: '2.0.0' });
    expect(names(await get('shop-dev', 'operators'))).toEqual(['keyvalue']);
    await get('billing-dev', path, 404);
  });

  it('refuses an install that OLM would fail', async () => {
    expect(await refusal(request('keyvalue', 'shop'))).toMatch(
      /already subscribed in shop/,
    );
    expect(
      await refusal(
        request('keyvalue', 'operators', { mode: 'AllNamespaces' }),
      ),
    ).toMatch(/already provides KeyValueStore/);
    expect(
      await refusal(request('signer', 'shop', { mode: 'AllNamespaces' })),
    ).toMatch(/OperatorGroup of shop serves shop/);
    expect(
      await refusal(request('reports', 'operators', { mode: 'AllNamespaces' })),
    ).toMatch(/does not support AllNamespaces/);
    expect(await refusal(request('signer', 'tools', { version: '9' }))).toMatch(
      /has no version 9/,
    );
    expect(
      await refusal(request('signer', 'tools', { mode: 'SingleNamespace' })),
    ).toMatch(/Name one namespace/);
    expect(await refusal(request('nothing', 'tools'), 404)).toMatch(
      /no package nothing/,
    );
  });

  it('shows a dependency in the plan, and warns that Manual holds it back', async () => {
    const path = 'operators/operators/queue';
    await admin(
      'post',
      'operators',
      request('queue', 'operators', {
        mode: 'AllNamespaces',
        approval: 'Manual',
      }),
      201,
    );
    const { plan } = await shows('platform-admin', path, {
      plan: {
        awaitsApproval: true,
        operators: [
          { csv: 'queue.v1.0.0', role: 'requested' },
          { csv: 'signer.v1.0.0', role: 'dependency' },
        ],
      },
    });
    expect(plan.operators[0].objects).toContainEqual(
      expect.objectContaining({
        kind: 'Role',
        grants: expect.arrayContaining([
          expect.stringMatching(/statefulsets.apps/),
        ]),
      }),
    );
    await admin('post', `${path}/approve`, { plan: plan.name });
    await shows('platform-admin', path, {
      state: { level: 'ok' },
      problems: [{ title: 'It holds back other operators' }],
    });
    await shows(
      'platform-admin',
      'operators/operators/signer-stable-samples-olm',
      {
        neededBy: ['queue'],
        problems: [{ title: 'Held back by a Manual Subscription' }],
      },
    );
    expect(await all(OPERATOR_GROUP, 'operators')).toHaveLength(1);
    await eventually(async () =>
      expect(await all(CSV, 'billing')).toHaveLength(3),
    );
    expect(names(await get('billing-dev', 'operators'))).toEqual(['odd']);
    await admin('delete', 'operators/billing/queue.v1.0.0', undefined, 404);
  });

  it('creates the namespace, and says why the operator that fails is not ready', async () => {
    await admin('post', 'operators', request('reports', 'reporting'), 201);
    await shows('platform-admin', 'operators/reporting/reports', {
      plan: { phase: 'Complete' },
      problems: [
        {
          command: expect.stringContaining(
            'describe deployment reports-operator -n reporting',
          ),
        },
      ],
    });
    await cluster.client.create({
      ...OPERATOR_GROUP,
      metadata: { name: 'second', namespace: 'reporting' },
    });
    await shows('platform-admin', 'operators/reporting/reports', {
      state: { level: 'broken' },
      problems: [
        { cause: 'Its namespace has several OperatorGroups.' },
        { title: 'There are several OperatorGroups' },
      ],
    });
  });

  it('lists a CSV that was left behind, and lets it be uninstalled', async () => {
    await cluster.client.delete({
      ...SUBSCRIPTION,
      namespace: 'billing',
      name: 'odd',
    });
    await shows('billing-dev', 'operators', {
      items: [{ name: 'odd.v1.0.0' }],
    });
    const odd = { name: 'odd', catalog: 'odd', catalogNamespace: 'billing' };
    expect(await refusal(request('odd', 'billing', { package: odd }))).toMatch(
      /left in billing/,
    );
    await admin('delete', 'operators/billing/odd.v1.0.0');
    await shows('billing-dev', 'operators', { total: 0 });
  });
});

describe('instances', () => {
  const path = `operator-apps/${STORES}/sessions?namespace=shop`;
  const create = (user, body, status) =>
    call(user, 'post', `operator-apps/${STORES}`, body, status);
  const edit = async (change, status = 200) => {
    const { manifest, revision } = await get('shop-dev', path);
    const body = { ...manifest, spec: { ...manifest.spec, ...change } };
    await call('shop-dev', 'put', `${path}&revision=${revision}`, body, status);
    return { body, revision };
  };

  it('offers a kind where its operator serves and the caller may create', async () => {
    await cluster.client.create({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'bucket', namespace: 'shop' },
    });
    const kind = await shows('shop-dev', `operator-kinds/${STORES}`, {
      namespaces: ['shop'],
      example: { ...STORE, metadata: { name: 'sessions', namespace: 'shop' } },
      choices: { 'backup.bucket.secretName': ['bucket'] },
    });
    expect(Object.keys(kind.schema.properties)).toEqual(['spec']);
    expect(
      await get('shop-viewer', `operator-kinds/${STORES}?namespace=shop`),
    ).toMatchObject({
      canCreate: false,
      choices: { 'backup.bucket.secretName': [] },
    });
    expect(names(await get('billing-dev', 'operator-kinds'))).not.toContain(
      STORES,
    );
  });

  it("creates one as the user, and shows it live, also on its component's tab", async () => {
    const manifest = store('sessions', { password: 'first-secret' });
    manifest.metadata.labels = { 'backstage.io/kubernetes-id': 'web' };
    await call(
      'shop-dev',
      'post',
      `operator-apps/${STORES}?dryRun=true`,
      manifest,
      200,
    );
    expect(await all(STORE, 'shop')).toEqual([]);
    await create('shop-dev', manifest, 201);
    await shows('shop-viewer', 'operator-apps', {
      items: [{ name: 'sessions', component: 'web', state: { level: 'ok' } }],
    });
    expect(await get('billing-dev', 'operator-apps')).toMatchObject({
      total: 0,
    });
    await get('billing-dev', path, 403);
    await shows('shop-viewer', path, {
      events: [{ reason: 'Created' }],
      owned: [
        { kind: 'Service' },
        { kind: 'StatefulSet' },
        { kind: 'Pod', state: { level: 'ok' } },
      ],
      may: { edit: false, delete: false },
      watched: true,
    });
    const kindsOnTab = async user => {
      const { body } = await fetch(
        `${backend.url}/resources/workloads/stream`,
        {
          method: 'POST',
          headers: {
            Authorization: mockCredentials.user.header(`user:default/${user}`),
            'Content-Type': 'application/json',
          },
          body: JSON.stringify({ entityRef: 'component:default/web' }),
        },
      );
      let text = '';
      for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (text.split('\n').length > 2) break;
      }
      expect(text).not.toContain('first-secret');
      return JSON.parse(text.split('\n')[1])
        .changed.map(({ object }) => object.kind)
        .sort();
    };
    await eventually(async () =>
      expect(await kindsOnTab('shop-dev')).toEqual([
        'KeyValueStore',
        'Pod',
        'Service',
        'StatefulSet',
      ]),
    );
    expect(await kindsOnTab('billing-dev')).toEqual([]);
  });

  it('explains each refusal, with the three checks', async () => {
    const why = async (user, body, status) =>
      (await create(user, body, status)).error;
    expect(await why('shop-viewer', store('other'), 403)).toMatchObject({
      troubleshooting: {
        problem: { command: `kubectl auth can-i create ${STORES} -n shop` },
        checks: [
          { result: 'passed' },
          { result: 'passed' },
          { result: 'passed' },
        ],
      },
    });
    expect(await why('shop-dev', store('sessions'), 409)).toMatchObject({
      findings: [{ field: 'metadata.name' }],
    });
    expect(
      await why('shop-dev', store('other', { replicas: 99 }), 400),
    ).toMatchObject({ findings: [{ field: 'spec.replicas' }] });
    expect(
      await why('shop-dev', store('other', { replica: 1 }), 400),
    ).toMatchObject({ findings: [{ field: 'spec.replica' }] });
    expect(await why('shop-dev', store('../x'), 400)).toMatchObject({
      findings: [{ field: 'metadata.name' }],
    });
    const paas = {
      apiVersion: 'cpet.belastingdienst.nl/v1alpha2',
      kind: 'Paas',
      metadata: { name: 'x' },
    };
    expect(
      (
        await admin(
          'post',
          'operator-apps/paas.cpet.belastingdienst.nl',
          paas,
          400,
        )
      ).error.troubleshooting.problem.title,
    ).toBe('No operator provides this kind');
    const gone = { ...store('other'), kind: 'Gone' };
    expect(
      (
        await call(
          'shop-dev',
          'post',
          'operator-apps/gones.samples.berth.dev',
          gone,
          400,
        )
      ).error.troubleshooting,
    ).toMatchObject({
      problem: { title: 'The API is not served' },
      checks: [
        { result: 'passed' },
        { result: 'failed' },
        { result: 'failed' },
      ],
    });
  });

  it('keeps a password out of a refusal and the audit log', async () => {
    const reply = await create(
      'shop-dev',
      store('other', {
        password: 'hunter-two',
        storage: { size: 'hunter-two' },
      }),
      400,
    );
    expect(reply.error.findings).toMatchObject([
      { field: 'spec.storage.size' },
    ]);
    expect(JSON.stringify([reply, audit])).not.toMatch(
      /hunter-two|first-secret/,
    );
    expect(audit).toContainEqual({
      eventId: 'operator-app-create',
      meta: {
        cluster: 'local',
        kind: STORES,
        namespace: 'shop',
        name: 'sessions',
      },
    });
  });

  it("creates a copy of what kubectl exported without the tools' marks", async () => {
    const ref = { ...STORE, name: 'copy', namespace: 'shop' };
    const exported = await cluster.client.get({ ...ref, name: 'sessions' });
    const metadata = { ...exported.metadata, ...MARKED, name: 'copy' };
    await create('shop-dev', { ...exported, metadata }, 201);
    expectOnlyAuthored(await cluster.client.get(ref));

    const body = { metadata: MARKED };
    await cluster.client.patch(ref, { type: 'merge', body });
    const copy = path.replace('sessions', 'copy');
    const { manifest, managedBy } = await get('shop-dev', copy);
    expect(managedBy).toBe('Flux');
    expectOnlyAuthored(manifest);
    await cluster.client.delete(ref);
  });

  it('keeps earlier specs without their passwords, and refuses an edit of an old one', async () => {
    const stale = await edit({ replicas: 0, password: 'second-secret' });
    await call(
      'shop-dev',
      'put',
      `${path}&revision=${stale.revision}`,
      stale.body,
      409,
    );
    await edit({ replicas: 99 }, 400);
    const { history, manifest } = await get('shop-dev', path);
    expect(history).toMatchObject([
      {
        replacedBy: 'shop-dev',
        spec: { replicas: 1, password: manifest.spec.password },
      },
    ]);
    await edit(history[0].spec);
    const [live] = await all(STORE, 'shop');
    expect(live.spec).toMatchObject({ replicas: 1, password: 'second-secret' });
    expect(JSON.stringify(live.metadata.annotations)).not.toMatch(/secret/);
  });

  it('tells no password in any reply, even one that the operator or kubectl repeats, and keeps it through an edit', async () => {
    const [{ metadata, spec }] = await all(STORE, 'shop');
    const involvedObject = { ...STORE, name: 'sessions', namespace: 'shop' };
    const annotations = {
      'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(spec),
    };
    await cluster.client.patch(involvedObject, {
      type: 'merge',
      body: { metadata: { annotations } },
    });
    await cluster.client.create({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: 'told', namespace: 'shop' },
      involvedObject: { ...involvedObject, uid: metadata.uid },
      type: 'Warning',
      message: 'cannot sign in with second-secret',
    });
    const told = JSON.stringify([
      await get('shop-dev', path),
      await get(undefined, 'operator-apps'),
    ]);
    expect(told).toContain('cannot sign in with ***');
    expect(told).not.toContain('-secret');

    const { body } = await edit({ config: 'other' });
    await edit({ password: `${body.spec.password}x` }, 400);
    await create('shop-dev', store('copy', body.spec), 400);
    expect((await all(STORE, 'shop'))[0].spec).toEqual({
      ...spec,
      config: 'other',
    });
  });

  it('says that an instance without status is not watched, or that its operator is down', async () => {
    await create('billing-dev', store('lost', {}, 'billing'), 201);
    await shows(
      'billing-dev',
      `operator-apps/${STORES}/lost?namespace=billing`,
      {
        troubleshooting: {
          problem: { title: 'The operator does not watch this namespace' },
        },
      },
    );
    const scale = replicas =>
      cluster.client.patch(
        {
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          namespace: 'shop',
          name: 'keyvalue-operator',
        },
        { type: 'merge', body: { spec: { replicas } } },
      );
    await scale(0);
    await shows('shop-dev', 'operators/shop/keyvalue', {
      state: { level: 'broken' },
    });
    await create('shop-dev', store('late'), 201);
    const late = `operator-apps/${STORES}/late`;
    await shows('shop-dev', `${late}?namespace=shop`, {
      troubleshooting: { problem: { title: 'The operator is not running' } },
    });
    await scale(1);
    await call('shop-dev', 'post', `${late}/retry?namespace=shop`, {}, 200);
    await shows('shop-dev', `${late}?namespace=shop`, {
      state: { level: 'ok' },
    });
    await call(
      'shop-viewer',
      'delete',
      `${late}?namespace=shop`,
      undefined,
      403,
    );
    await call(
      'shop-dev',
      'delete',
      `${late}?namespace=shop&dryRun=true`,
      undefined,
      400,
    );
    await call('shop-dev', 'delete', `${late}?namespace=shop`, undefined, 200);
    expect(
      (await get('shop-dev', `${late}?namespace=shop`, 404)).error.message,
    ).toBe('There is no KeyValueStore shop/late');
  });

  it('uninstalls without CRDs, and deletes only the instances that it serves, when asked', async () => {
    await cluster.client.create({
      apiVersion: STORE.apiVersion,
      kind: 'MessageQueue',
      metadata: { name: 'jobs', namespace: 'shop' },
      spec: {},
    });
    await admin('delete', 'operators/operators/queue');
    expect(await all({ ...STORE, kind: 'MessageQueue' })).toHaveLength(1);

    await call(
      'shop-viewer',
      'delete',
      'operators/shop/keyvalue?operands=true',
      undefined,
      403,
    );
    expect(
      names(await admin('get', 'operators/shop/keyvalue/operands')),
    ).toEqual(['sessions']);
    expect(
      (await admin('delete', 'operators/shop/keyvalue?operands=true')).deleted,
    ).toEqual([
      'KeyValueStore shop/sessions',
      'Subscription shop/keyvalue',
      'ClusterServiceVersion shop/keyvalue.v1.1.0',
    ]);
    expect((await all(STORE)).map(({ metadata }) => metadata.name)).toEqual([
      'lost',
    ]);
    await eventually(async () =>
      expect(await all(INSTALL_PLAN, 'shop')).toEqual([]),
    );
  });
});

describe('without OLM', () => {
  const WIDGETS = 'widgets.example.com';

  it('says so, and offers the CRDs that config lists, read as the user', async () => {
    const { client } = cluster;
    for (const plural of [
      'subscriptions',
      'clusterserviceversions',
      'catalogsources',
      'installplans',
    ]) {
      const crd = {
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        name: `${plural}.operators.coreos.com`,
      };
      await client.delete(crd);
      // A watch whose kind vanishes fails for a moment, before it counts as absent.
      await eventually(async () =>
        expect(await client.find(crd)).toBeUndefined(),
      );
    }
    await cluster.client.create({
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata: {
        name: 'widgets',
        labels: { [`${RBAC}/aggregate-to-edit`]: 'true' },
      },
      rules: [{ apiGroups: ['example.com'], resources: ['*'], verbs: ['*'] }],
    });
    await backend.stop();
    const kinds = [
      {
        crd: WIDGETS,
        example: { spec: { size: 0 } },
        deployment: 'tools/widgets',
      },
      { crd: 'gadgets.example.com' },
      { crd: 'typos.example.com' },
    ];
    backend = await startBackend({
      clusters: [cluster.details],
      berth: {
        clusters: { local: { selfService: true, operators: { kinds } } },
      },
    });
    await shows('shop-dev', 'operator-catalogs', { olm: false });
    expect(await get('shop-dev', 'operators')).toMatchObject({ total: 0 });
    expect(await refusal(request('signer', 'tools'), 404)).toMatch(
      /OLM is absent/,
    );
    await shows('shop-dev', 'operator-kinds', {
      items: [{ title: 'Gadget' }, { title: 'Widget' }],
      unread: [expect.stringContaining('typos.example.com')],
    });

    const { example } = await shows('shop-dev', `operator-kinds/${WIDGETS}`, {
      namespaces: ['shop'],
    });
    await call(
      'shop-dev',
      'post',
      `operator-apps/${WIDGETS}`,
      { ...example, metadata: { ...example.metadata, name: 'one' } },
      201,
    );
    expect(names(await get('shop-dev', 'operator-apps'))).toEqual(['one']);
    expect(names(await get('billing-dev', 'operator-apps'))).toEqual([]);
    expect(
      await get('shop-dev', `operator-apps/${WIDGETS}/one?namespace=shop`),
    ).toMatchObject({
      manifest: { spec: { size: 0 } },
      watched: false,
      troubleshooting: {
        problem: { cause: 'Its Deployment widgets in tools is not available.' },
      },
    });
  });

  it('creates, edits and deletes an instance of a cluster-scoped kind', async () => {
    await cluster.client.create({
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: 'widgets' },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'widgets' },
      subjects: [{ kind: 'Group', name: 'platform-team' }],
    });
    const [kind, apps] = ['kinds', 'apps'].map(
      part => `operator-${part}/gadgets.example.com`,
    );
    expect(await get('shop-dev', kind)).toMatchObject({ canCreate: false });
    const { example } = await shows('platform-admin', kind, {
      namespaced: false,
      canCreate: true,
    });
    await admin(
      'post',
      apps,
      {
        ...example,
        metadata: { name: 'big', namespace: 'placeholder' },
        spec: { size: 1 },
      },
      201,
    );
    expect(names(await get('shop-dev', 'operator-apps'))).toEqual(['one']);
    const { manifest, revision } = await admin('get', `${apps}/big`);
    await admin('put', `${apps}/big?revision=${revision}`, {
      ...manifest,
      spec: { size: 2 },
    });
    expect(await admin('get', `${apps}/big`)).toMatchObject({
      history: [{ spec: { size: 1 } }],
    });
    await admin('delete', `${apps}/big`);
    expect(names(await admin('get', 'operator-apps'))).not.toContain('big');
  });
});
