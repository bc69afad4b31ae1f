import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { mockServices } from '@backstage/backend-test-utils';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  eventually,
  install,
  listenOnLoopback,
  startChartRepository,
  startRegistry,
} from '@berth/local-cluster';
import { APP, CATALOG, KINDS } from '@berth/manifests';
import { parse } from 'yaml';
import {
  component,
  manifestsIn,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';

// eslint-disable-next-line no-restricted-syntax -- tests run from the source
const HELLO = resolve(__dirname, '../../../../examples/charts/hello');
const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
const BINDING = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
};
const SHOP = 'shop-dev';

const ref = (kind, name, namespace = SHOP) => ({ ...kind, name, namespace });
const at = (name, namespace = SHOP) => ({ name, namespace });
const configMap = (name, values, namespace = SHOP) => ({
  ...KINDS.configMap,
  metadata: { name, namespace },
  data: { values },
});
const secret = (name, values, namespace = SHOP) => ({
  ...KINDS.secret,
  metadata: { name, namespace },
  data: { values: btoa(values) },
});
const app = (name, spec, metadata = {}) => ({
  ...APP,
  metadata: { ...at(name), ...metadata },
  spec,
});
const hello = (name, spec = {}, metadata = {}) =>
  app(
    name,
    { catalog: 'platform', name: 'hello', version: 'v1.0.0', ...spec },
    metadata,
  );
const binding = (namespace, group, role) => ({
  ...BINDING,
  metadata: { name: group, namespace },
  roleRef: {
    apiGroup: 'rbac.authorization.k8s.io',
    kind: 'ClusterRole',
    name: role,
  },
  subjects: [{ kind: 'Group', name: group }],
});

let cluster;
let client;
let charts;
let backend;
let scratch;
const said = [];

async function startBerth(helm = { enabled: true }) {
  const note = (...parts) =>
    void said.push(
      JSON.stringify(parts, (_, it) => (it instanceof Error ? it.message : it)),
    );
  const logger = {
    info: note,
    warn: note,
    error: note,
    debug: note,
    child: () => logger,
  };
  const auditor = mockServices.auditor.mock({
    createEvent: async ({ eventId, meta }) => {
      note(eventId, meta);
      return { success: note, fail: note };
    },
  });
  backend = await startBackend({
    clusters: [cluster.details],
    entities: [component('web', { 'backstage.io/kubernetes-id': 'web' })],
    features: [
      auditor.factory,
      createServiceFactory({
        service: coreServices.logger,
        deps: {},
        factory: () => logger,
      }),
    ],
    berth: {
      clusters: {
        local: {
          selfService: true,
          controllers: { layeredConfig: { mode: 'active' } },
          layeredConfig: { sharedNamespaces: ['shared'], helm },
        },
      },
    },
  });
}

beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'berth-test-'));
  mkdirSync(join(scratch, 'any/templates'), { recursive: true });
  writeFileSync(
    join(scratch, 'any/Chart.yaml'),
    'apiVersion: v2\nname: any\nversion: 1.0.0',
  );
  writeFileSync(
    join(scratch, 'any/templates/object.yaml'),
    '{{ toYaml .Values.object }}{{ range .Values.more }}\n---\n{{ toYaml . }}{{ end }}',
  );
  charts = await startChartRepository([
    { folder: HELLO, versions: ['1.0.0', '1.1.0'] },
    { folder: join(scratch, 'any'), versions: ['1.0.0'] },
  ]);
  cluster = await startBerthCluster({
    objects: [
      ...[SHOP, 'billing', 'shared', 'private'].map(name => ({
        ...KINDS.namespace,
        metadata: { name },
      })),
      binding(SHOP, 'shop-team', 'admin'),
      binding(SHOP, 'shop-viewers', 'view'),
      binding('billing', 'billing-team', 'admin'),
      configMap(
        'defaults',
        'greeting: from the catalog\nreplicas: 0',
        'private',
      ),
      {
        ...CATALOG,
        metadata: at('platform', 'default'),
        spec: {
          repositories: [
            { type: 'helm', URL: `${charts.url}gone` },
            { type: 'helm', URL: charts.url },
          ],
          config: { configMap: at('defaults', 'private') },
        },
      },
    ],
  });
  client = cluster.client;
  await startBerth();
}, 120_000);
afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
  charts?.stop();
  rmSync(scratch, { recursive: true });
});

const apply = (...objects) => install(client, objects);
const edit = (name, body) =>
  client.patch(ref(APP, name), { type: 'merge', body });
const reaches = (name, status, reason = '', namespace = SHOP) =>
  eventually(async () => {
    const live = await client.get(ref(APP, name, namespace));
    const { release, conditions } = live.status;
    expect(`${release.status}: ${release.reason}`).toMatch(
      new RegExp(`^${status}: .*${reason}`),
    );
    expect(conditions[0].observedGeneration).toBe(live.metadata.generation);
    return live.status;
  });
const merged = async (name, namespace) =>
  parse(
    (await client.get(ref(KINDS.configMap, `${name}-chart-values`, namespace)))
      .data.values,
  );
const revisions = async name =>
  (
    await client.list(KINDS.secret, {
      namespace: SHOP,
      labelSelector: `owner=helm,name=${name}`,
    })
  ).items.map(it => it.metadata.labels.status);
const greeting = async name =>
  (await client.get(ref(DEPLOYMENT, name))).spec.template.spec.containers[0]
    .env[0].value;
const greets = (name, text) =>
  eventually(async () => {
    expect(await greeting(name)).toBe(text);
    expect((await revisions(name)).at(-1)).toBe('deployed');
  });
const isGone = (...target) =>
  eventually(async () =>
    expect(await client.find(ref(...target))).toBeUndefined(),
  );
const run = (command, args, options = {}) =>
  promisify(execFile)(command, args, {
    ...options,
    env: { ...process.env, KUBECONFIG: cluster.kubeconfig, ...options.env },
  });

describe('the values', () => {
  it('are written for an App that names no chart, and feed the examples for Flux and Argo CD', async () => {
    await apply(...manifestsIn('examples/layered-config/app.yaml'));
    await reaches('web', 'values-merged', 'names no chart');
    expect(await merged('web')).toEqual({
      replicas: 1,
      env: { LOG_LEVEL: 'debug', REGION: 'north' },
    });
    expect(
      (await client.get(ref(APP, 'web'))).metadata.finalizers,
    ).toBeUndefined();

    const [{ spec }] = manifestsIn('examples/layered-config/flux.yaml');
    for (const { kind, name, valuesKey } of spec.valuesFrom)
      expect(
        (await client.get(ref({ apiVersion: 'v1', kind }, name))).data,
      ).toHaveProperty(valuesKey);
    const [plugin] = manifestsIn('examples/layered-config/argocd.yaml');
    const { command, args } = parse(plugin.data['plugin.yaml']).spec.generate;
    const { stdout } = await run(command[0], [command[1], ...args], {
      cwd: HELLO,
      env: { ARGOCD_ENV_APP: 'web', ARGOCD_APP_NAMESPACE: SHOP },
    });
    expect(stdout).toContain('value: "debug"');
    expect(stdout).toContain(btoa('sample-password'));
  });

  it('take up the cluster values when they appear, and are repaired', async () => {
    await apply(
      configMap('extra', 'zone: extra\nother: 1', 'billing'),
      app(
        'zoned',
        { extraConfigs: [at('extra', 'billing')] },
        { namespace: 'billing' },
      ),
    );
    await reaches('zoned', 'values-merged', '', 'billing');
    await apply(
      configMap('billing-cluster-values', 'zone: cluster', 'billing'),
    );
    const isMerged = () =>
      eventually(async () =>
        expect(await merged('zoned', 'billing')).toEqual({
          zone: 'cluster',
          other: 1,
        }),
      );
    await isMerged();
    await client.patch(ref(KINDS.configMap, 'zoned-chart-values', 'billing'), {
      type: 'merge',
      body: { data: { values: 'a: 1' } },
    });
    await isMerged();
  });

  it('come from no namespace that is not shared, and replace nothing of another', async () => {
    await apply(
      app('nosy', { extraConfigs: [at('defaults', 'private')] }),
      configMap('late-chart-values', 'mine: 1'),
      app('late', {}),
    );
    await reaches(
      'nosy',
      'resource-not-found',
      "private is neither the App's own nor shared",
    );
    expect(
      await client.find(ref(KINDS.configMap, 'nosy-chart-values')),
    ).toBeUndefined();
    const { body } = await backend
      .as('shop-dev')
      .get(`/clusters/local/apps/${SHOP}/nosy`);
    expect(body).toMatchObject({
      layers: [],
      problem: expect.stringContaining('nor shared'),
    });
    await backend
      .as('shop-dev')
      .get(
        `/clusters/local/apps/${SHOP}/nosy/layers/ConfigMap/private/defaults`,
      )
      .expect(400);
    await reaches('late', 'values-not-written', 'the name is taken');
    expect(await merged('late')).toEqual({ mine: 1 });
    await expect(
      client
        .as({ user: 'shop-dev', groups: ['shop-team'] })
        .create({ ...CATALOG, metadata: at('mine'), spec: {} }),
    ).rejects.toThrow('cannot create resource "catalogs"');
  });
});

describe('a release', () => {
  it('follows its layers, and no others, and outlasts a broken one', async () => {
    await apply(
      configMap('common', 'greeting: one', 'shared'),
      hello('a', { extraConfigs: [at('common', 'shared')] }),
      hello('b', { extraConfigs: [at('common', 'shared')] }),
      hello('c'),
    );
    expect(await reaches('a', 'deployed')).toMatchObject({
      version: '1.0.0',
      appVersion: '2.0',
      release: { lastDeployed: expect.any(String) },
    });
    await greets('b', 'one');
    await greets('c', 'from the catalog');

    await apply(configMap('common', 'greeting: two', 'shared'));
    await greets('a', 'two');
    await greets('b', 'two');

    await apply(configMap('common', 'greeting: two\n\tx: 1', 'shared'));
    expect(
      await reaches(
        'a',
        'configmap-merge-failed',
        'ConfigMap shared/common, line 2',
      ),
    ).toMatchObject({ version: '1.0.0' });
    await client.delete(ref(KINDS.configMap, 'common', 'shared'));
    await reaches(
      'a',
      'configmap-merge-failed',
      'shared/common: does not exist',
    );
    expect(await merged('a')).toMatchObject({ greeting: 'two' });

    await apply(
      configMap('common', '\ufeff# The same.\r\ngreeting: "two"\r\n', 'shared'),
    );
    await reaches('a', 'deployed');
    await reaches('b', 'deployed');
    expect(await revisions('a')).toEqual(['superseded', 'deployed']);
    expect(await revisions('c')).toEqual(['deployed']);
  });

  it('waits while paused, and for what it depends on', async () => {
    const annotate = (name, key, value) =>
      edit(name, {
        metadata: {
          annotations: { [`app-operator.giantswarm.io/${key}`]: value },
        },
      });
    await annotate('c', 'paused', 'true');
    await edit('c', { spec: { version: '1.1.0' } });
    await eventually(async () =>
      expect(
        (await client.get(ref(APP, 'c'))).status.conditions.at(-1),
      ).toMatchObject({ type: 'Paused', observedGeneration: 2 }),
    );
    const after = names => ({
      annotations: { 'app-operator.giantswarm.io/depends-on': names },
    });
    await apply(hello('second', {}, after('a, first')));
    await reaches('second', 'waiting', 'App first \\(which does not exist');
    await apply(hello('first', {}, after('second')));
    await reaches('first', 'waiting', 'break the cycle');
    expect([await revisions('second'), await revisions('c')]).toEqual([
      [],
      ['deployed'],
    ]);

    await annotate('first', 'depends-on', null);
    await annotate('c', 'paused', null);
    await reaches('second', 'deployed');
    expect(await reaches('c', 'deployed')).toMatchObject({ version: '1.1.0' });
  });

  it.each([
    [
      'remote',
      { kubeConfig: { inCluster: false } },
      'not-installed',
      'remote cluster',
    ],
    ['away', { namespace: 'billing' }, 'not-installed', "App's own namespace"],
    [
      'labelled',
      { namespaceConfig: { labels: { a: 'b' } } },
      'not-installed',
      'namespaceConfig',
    ],
    ['no-chart', { name: '--help' }, 'app-not-found', 'no chart "--help"'],
    ['no-version', { version: '9' }, 'app-version-not-found', '1.1.0, 1.0.0'],
  ])(
    'is not made for the App %s, which gets its values and the reason',
    async (name, spec, status, reason) => {
      await apply(hello(name, spec));
      await reaches(name, status, reason);
      expect(await merged(name)).toMatchObject({
        greeting: 'from the catalog',
      });
      expect(await revisions(name)).toEqual([]);
      await client.delete(ref(APP, name));
      await isGone(APP, name);
    },
  );

  it("can hold a Role and its binding, within an admin's rights, and names what is cluster-wide", async () => {
    const rbac = (kind, name, fields) => ({
      apiVersion: BINDING.apiVersion,
      kind,
      metadata: { name },
      ...fields,
    });
    const role = resources =>
      rbac('Role', 'reader', {
        rules: [{ apiGroups: [''], resources, verbs: ['delete'] }],
      });
    const bound = rbac('RoleBinding', 'reader', {
      roleRef: {
        apiGroup: 'rbac.authorization.k8s.io',
        kind: 'Role',
        name: 'reader',
      },
      subjects: [{ kind: 'ServiceAccount', name: 'default' }],
    });
    const holding = (object, ...more) =>
      configMap('roles', JSON.stringify({ object, more }));
    await apply(
      holding(role(['pods']), bound),
      hello('roles', { name: 'any', extraConfigs: [at('roles')] }),
    );
    await reaches('roles', 'deployed');
    expect(await client.find(ref(BINDING, 'reader'))).toBeDefined();
    await apply(holding(role(['resourcequotas']), bound));
    await reaches('roles', 'failed', 'attempting to grant RBAC permissions');
    await apply(
      holding(rbac('ClusterRole', 'one'), rbac('ClusterRole', 'two')),
    );
    await reaches(
      'roles',
      'failed',
      'cluster-wide.*ClusterRole one.*ClusterRole two',
    );
    await client.delete(ref(APP, 'roles'));
    await isGone(APP, 'roles');
  });

  it('comes from a registry, by a range, and stays when the registry refuses', async () => {
    const registry = await startRegistry('shop', 'hunter2:@');
    try {
      for (const [name, file] of charts.files) {
        if (!name.startsWith('hello')) continue;
        writeFileSync(join(scratch, name), file);
        await run('helm', [
          'push',
          join(scratch, name),
          `oci://${registry.host}/charts`,
          '--plain-http',
          '--username=shop',
          '--password=hunter2:@',
        ]);
      }
      const login = password => ({
        ...KINDS.secret,
        metadata: at('login', 'default'),
        stringData: {
          '.dockerconfigjson': JSON.stringify({
            auths: { [registry.host]: { auth: btoa(`shop:${password}`) } },
          }),
        },
      });
      const repositories = [
        {
          type: 'oci',
          URL: `oci://${registry.host}/charts`,
          secretRef: { name: 'login' },
        },
      ];
      await apply(
        login('hunter2:@'),
        {
          ...CATALOG,
          metadata: at('registry', 'default'),
          spec: { repositories },
        },
        hello('ranged', { catalog: 'registry', version: '~1.0' }),
      );
      expect((await reaches('ranged', 'deployed')).version).toBe('1.0.0');
      await edit('ranged', { spec: { version: '>=1.0.0, <2' } });
      await eventually(async () =>
        expect((await reaches('ranged', 'deployed')).version).toBe('1.1.0'),
      );
      await edit('ranged', { spec: { version: '3.0.0' } });
      await reaches('ranged', 'app-version-not-found', '1.1.0, 1.0.0');
      await edit('ranged', { spec: { name: '../other/hello' } });
      await reaches('ranged', 'app-not-found');
      await apply(login('hunter2-old'));
      await edit('ranged', { spec: { name: 'hello', version: '1.0.0' } });
      const status = await reaches(
        'ranged',
        'chart-pull-failed',
        `${registry.host}.*401`,
      );
      expect(status.version).toBe('1.1.0');
      expect(JSON.stringify(status)).not.toContain('hunter2');
      await client.delete(ref(APP, 'ranged'));
      await client.delete(ref(CATALOG, 'registry', 'default'));
      await isGone(APP, 'ranged');
    } finally {
      await registry.stop();
    }
  });

  it("can hold nothing outside the App's namespace", async () => {
    const object = configMap('planted', '', 'billing');
    await apply(
      configMap('reach', JSON.stringify({ object })),
      hello('reach', { name: 'any', extraConfigs: [at('reach')] }),
    );
    await reaches(
      'reach',
      'failed',
      `system:serviceaccount:${SHOP}:berth-installer.* cannot .* "billing"`,
    );
    expect(
      await client.find(ref(KINDS.configMap, 'planted', 'billing')),
    ).toBeUndefined();
    await client.delete(ref(APP, 'reach'));
    await isGone(APP, 'reach');
  });

  it("keeps Helm's message out of the status when it may quote a Secret", async () => {
    await apply(
      configMap('many', 'replicas: many'),
      secret('locked', 'database: {password: "hunter2 with spaces"}'),
      hello('locked', {
        userConfig: { configMap: at('many'), secret: at('locked') },
      }),
    );
    const status = await reaches(
      'locked',
      'values-schema-violation',
      "at '/replicas'.*Secret locked-helm-error",
    );
    expect(
      atob(
        (await client.get(ref(KINDS.secret, 'locked-helm-error'))).data.message,
      ),
    ).toContain('hunter2');
    const { items } = await client.list(
      { apiVersion: 'v1', kind: 'Event' },
      { namespace: SHOP },
    );
    expect(
      JSON.stringify([status, items, await merged('locked')]),
    ).not.toContain('hunter2');

    await apply(
      configMap('many', 'replicas: 0'),
      secret('locked', 'database: {password: hunter2}'),
    );
    await reaches('locked', 'deployed');
    await isGone(KINDS.secret, 'locked-helm-error');
    expect(
      (await client.get(ref(KINDS.secret, 'locked-database'))).data
        .DATABASE_PASSWORD,
    ).toBe(btoa('hunter2'));
  });

  it('that was made by hand is left alone until it is handed over, and is then kept in line', async () => {
    const byHand = () =>
      run('helm', [
        'upgrade',
        '-i',
        'manual',
        HELLO,
        '-n',
        SHOP,
        '--set',
        'greeting=by hand,replicas=0',
      ]);
    await byHand();
    await apply(hello('manual'));
    const { release } = await reaches('manual', 'already-exists');
    expect(await greeting('manual')).toBe('by hand');
    await run('kubectl', /"kubectl (.*)"/.exec(release.reason)[1].split(' '));
    await greets('manual', 'from the catalog');
    await byHand();
    await greets('manual', 'from the catalog');
  });

  it('recovers when Helm is killed during an upgrade', async () => {
    await apply(configMap('slow', 'greeting: after\nmigrate: true'));
    await edit('c', { spec: { userConfig: { configMap: at('slow') } } });
    await eventually(() =>
      client.get(ref({ apiVersion: 'batch/v1', kind: 'Job' }, 'c-migration')),
    );
    await backend.stop();
    expect((await revisions('c')).at(-1)).toBe('pending-upgrade');
    await startBerth();
    await greets('c', 'after');
    await reaches('c', 'deployed');
    expect((await revisions('c')).slice(-2)).toEqual(['failed', 'deployed']);
    expect(await revisions('a')).toHaveLength(2);
  });

  it('is made and removed beside Apps whose repository hangs, and so are those', async () => {
    let asked = 0;
    const silent = createServer(() => asked++);
    const URL = `http://127.0.0.1:${await listenOnLoopback(silent)}`;
    const stuck = ['stuck-1', 'stuck-2', 'stuck-3'];
    await apply(
      {
        ...CATALOG,
        metadata: at('silent', 'default'),
        spec: { repositories: [{ type: 'helm', URL }] },
      },
      ...stuck.map(name => hello(name, { catalog: 'silent' })),
    );
    for (const name of stuck) await reaches(name, 'pending-install');
    await apply(hello('beside'));
    await reaches('beside', 'deployed');
    for (const name of ['beside', ...stuck]) {
      await client.delete(ref(APP, name));
      await isGone(APP, name);
    }
    await isGone(DEPLOYMENT, 'beside');
    // The one fetch is still waiting for its answer.
    const open = await promisify(silent.getConnections).call(silent);
    expect([asked, open]).toEqual([1, 1]);
    await client.delete(ref(CATALOG, 'silent', 'default'));
    silent.close().closeAllConnections();
  });

  it('goes with its App, even an invalid one, and with its namespace, and leaves no rights behind', async () => {
    await edit('c', { spec: { catalog: 'gone' } });
    await reaches('c', 'resource-not-found', 'no Catalog "gone"');
    await run('kubectl', [
      'delete',
      'app/c',
      '-n',
      SHOP,
      '--cascade=foreground',
      '--timeout=30s',
    ]);
    await isGone(DEPLOYMENT, 'c');
    await isGone(KINDS.configMap, 'c-chart-values');
    expect(await revisions('c')).toEqual([]);
    const { items } = await client.list(BINDING, { namespace: SHOP });
    expect(items.map(it => it.metadata.name)).toEqual([
      'shop-team',
      'shop-viewers',
    ]);

    await apply(
      { ...KINDS.namespace, metadata: { name: 'brief' } },
      hello('d', {}, { namespace: 'brief' }),
    );
    await reaches('d', 'deployed', '', 'brief');
    await client.delete({ ...KINDS.namespace, name: 'brief' });
    await isGone(APP, 'd', 'brief');
  });
});

describe('the routes', () => {
  const WEB = `/clusters/local/apps/${SHOP}/web`;
  const get = async (user, path) =>
    (await backend.as(user).get(path).expect(200)).body;

  it('show each value with its source, and a Secret only masked and to those who may read it', async () => {
    const { items } = await get('shop-dev', `${WEB}/values`);
    expect(
      items.map(
        it =>
          `${it.name}=${it.value} ${it.layer.name}:${it.line} over ${it.overrode.map(lost => lost.value)}`,
      ),
    ).toEqual([
      'database.password=******** web-user-secrets:2 over ',
      'env.LOG_LEVEL=debug web-user-values:2 over info',
      'env.REGION=north web-base:4 over ',
      'replicas=1 web-base:1 over ',
    ]);
    expect(
      await get('shop-dev', `${WEB}/layers/Secret/${SHOP}/web-user-secrets`),
    ).toEqual({ resourceVersion: expect.any(String) });
    expect(
      (await get('shop-viewer', `${WEB}/values?search=password`)).total,
    ).toBe(0);
    expect(
      (await get('shop-viewer', WEB)).layers.map(it => [
        it.name,
        it.hidden,
        it.editable,
      ]),
    ).toEqual([
      ['web-base', false, false],
      ['web-user-values', false, false],
      ['web-user-secrets', true, false],
    ]);
    await backend.as('billing-dev').get(WEB).expect(403);
    expect(
      (await get('billing-dev', '/clusters/local/apps')).items.map(
        it => it.name,
      ),
    ).toEqual(['zoned']);
  });

  it("give a service an App's summary, and no value of a layer on any route", async () => {
    const metadata = { labels: { 'backstage.io/kubernetes-id': 'web' } };
    await apply(configMap('plain', 'no layer'));
    for (const name of ['web-base', 'web-chart-values', 'plain'])
      await client.patch(ref(KINDS.configMap, name), {
        type: 'merge',
        body: { metadata },
      });
    const onTab = async user => {
      const { body } = await backend
        .as(user)
        .post('/resources/workloads/query')
        .send({ entityRef: 'component:default/web', auth: {} });
      return body.items[0].resources
        .find(({ type }) => type === 'configmaps')
        .resources.map(({ data }) => data.values);
    };
    const north = expect.stringContaining('north');
    await eventually(async () =>
      expect(await onTab('shop-dev')).toEqual(['no layer', north, north]),
    );
    expect(await onTab()).toEqual(['no layer', '***', '***']);

    const params = {
      cluster: 'local',
      namespace: SHOP,
      name: 'web',
      kind: 'ConfigMap',
      layerNamespace: SHOP,
      layerName: 'web-base',
      type: 'configmaps',
      path: `api/v1/namespaces/${SHOP}/configmaps`,
    };
    const { paths } = await get('shop-dev', '/openapi.json');
    const telling = async user => {
      const found = [];
      for (const path of Object.keys(paths).filter(it => paths[it].get)) {
        const url = path.replace(/{(\w+)}/g, (_, key) => params[key] ?? 'x');
        if ((await backend.as(user).get(url)).text.includes('north'))
          found.push(url);
      }
      return found;
    };
    const told = await telling('shop-dev');
    expect(told).toHaveLength(3);
    expect(await telling()).toEqual([]);
    for (const url of told) await backend.as().get(url).expect(403);
    expect(await get(undefined, WEB)).toMatchObject({
      name: 'web',
      layers: [{ hidden: true }, { hidden: true }, { hidden: true }],
    });
  });

  it('preview an edit with the Apps that it touches, and save it as the user', async () => {
    await apply(
      binding('shared', 'shop-team', 'edit'),
      app(
        'elsewhere',
        { extraConfigs: [at('common', 'shared')] },
        { namespace: 'billing' },
      ),
    );
    await reaches('elsewhere', 'values-merged', '', 'billing');
    const path = `/clusters/local/apps/${SHOP}/a/layers/ConfigMap/shared/common`;
    const { resourceVersion } = await get('shop-dev', path);
    const put = (user, text, query = '') =>
      backend
        .as(user)
        .put(path + query)
        .send({ text, resourceVersion });
    expect((await put('shop-dev', 'country: NO', '?dryRun=true')).body).toEqual(
      {
        before: 'greeting: two\nreplicas: 0\n',
        after: 'country: false\ngreeting: from the catalog\nreplicas: 0\n',
        leftOut: [],
        warnings: [
          { line: 1, message: expect.stringContaining('NO is read as false') },
        ],
        otherApps: [at('b')],
        unseenApps: 1,
      },
    );
    await put('shop-viewer', 'a: 1', '?dryRun=true').expect(403);
    expect(
      (await put('shop-dev', 'a: 1\nb: [').expect(400)).body.error.message,
    ).toContain('line 2');
    await put('shop-dev', 'greeting: three').expect(200);
    await greets('b', 'three');
    await put('shop-dev', 'greeting: stale').expect(409);
    expect(said.join()).toContain('"actionType":"save-layer"');
  });

  it('page the values of a large layer, and parse a text only for who may write it, within their share', async () => {
    const text = Array.from({ length: 40_000 }, (_, n) => `key${n}: 1\n`).join(
      '',
    );
    await apply(
      configMap('large', text),
      app('large', { userConfig: { configMap: at('large') } }),
      binding(SHOP, 'billing-team', 'view'),
    );
    await reaches('large', 'values-merged');
    const path = `/clusters/local/apps/${SHOP}/large`;
    const all = await get('shop-dev', `${path}/values`);
    expect([all.items.length, all.total]).toEqual([5_000, 40_000]);
    expect(await get('shop-dev', `${path}/values?offset=39999`)).toMatchObject({
      items: [{ name: 'key9999', line: 10_000 }],
    });

    const layer = `${path}/layers/ConfigMap/${SHOP}/large`;
    const { resourceVersion } = await eventually(() =>
      get('billing-dev', layer),
    );
    const preview = (user, typed) =>
      backend
        .as(user)
        .put(`${layer}?dryRun=true`)
        .send({ text: typed, resourceVersion });
    await preview('billing-dev', 'a: [').expect(403);
    await client.delete(ref(BINDING, 'billing-team'));

    const searches = await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        backend.as('shop-dev').get(`${path}/values?limit=1&search=key${n}`),
      ),
    );
    expect(new Set(searches.map(({ status }) => status))).toEqual(
      new Set([200, 429]),
    );
    await preview('shop-dev', text).expect(200);
  });

  it('replace a Secret without telling its values, and give an App its user layer', async () => {
    const path = `${WEB}/layers/Secret/${SHOP}/web-user-secrets`;
    const put = async text =>
      (
        await backend
          .as('shop-dev')
          .put(path)
          .send({ text, ...(await get('shop-dev', path)) })
      ).body;
    expect(JSON.stringify(await put('database: "hunter2'))).toMatch(
      /^(?!.*hunter2).*line 1/,
    );
    expect((await put('database: {password: hunter2}')).after).toContain(
      'password: "******** (new)"',
    );
    await eventually(async () =>
      expect(
        atob(
          (await client.get(ref(KINDS.secret, 'web-chart-secrets'))).data
            .values,
        ),
      ).toContain('hunter2'),
    );

    const { addable } = await get(
      'shop-dev',
      `/clusters/local/apps/${SHOP}/first`,
    );
    await backend
      .as('shop-dev')
      .put(
        `/clusters/local/apps/${SHOP}/first/layers/ConfigMap/${SHOP}/${addable.name}`,
      )
      .send({ text: 'greeting: mine' })
      .expect(200);
    await greets('first', 'mine');
    expect(said.join()).not.toContain('hunter2');
  });

  it('review against what runs, and refuse values that break the chart', async () => {
    const path = `/clusters/local/apps/${SHOP}/mended`;
    const layer = `${path}/layers/ConfigMap/${SHOP}/mended`;
    await apply(
      configMap('mended', 'replicas: 2'),
      hello('mended', { userConfig: { configMap: at('mended') } }),
    );
    await reaches('mended', 'deployed');
    await apply(configMap('mended', 'replicas: ['));
    await reaches('mended', 'configmap-merge-failed');
    const { resourceVersion } = await get('shop-dev', layer);
    const review = text =>
      backend
        .as('shop-dev')
        .put(`${layer}?dryRun=true`)
        .send({ text, resourceVersion });
    expect((await review('{}').expect(200)).body).toMatchObject({
      before: expect.stringContaining('replicas: 2'),
      after: expect.stringContaining('replicas: 0'),
    });
    await review('replicas: many').expect(400, /replicas must be integer/);
    await backend
      .as('shop-dev')
      .post('/clusters/local/apps')
      .send({ app: hello('never'), values: 'replicas: -1' })
      .expect(400, /replicas must be >= 0/);
    await client.delete(ref(APP, 'mended'));
  });

  it('change the version and the layers of an App, and delete it with only its own layer', async () => {
    const path = `/clusters/local/apps/${SHOP}/whole`;
    await apply(
      ...['one', 'two'].map(name => configMap(name, `greeting: ${name}`)),
      configMap('whole-own', 'env: {}'),
      configMap('faulty', 'a: ['),
      hello('whole', {
        extraConfigs: [at('one')],
        userConfig: { configMap: at('whole-own') },
      }),
    );
    await greets('whole', 'one');
    const change = async (spec, query = '', user = 'shop-dev') => {
      const { manifest, version } = (await get('shop-dev', path)).stored;
      return backend
        .as(user)
        .put(path + query)
        .send({
          manifest: { ...manifest, spec: { ...manifest.spec, ...spec } },
          version,
        });
    };
    const stale = (await get('shop-dev', path)).stored;
    const layers = (...names) => ({
      extraConfigs: names.map(name => at(name)),
    });
    expect((await change(layers('two'), '', 'shop-viewer')).status).toBe(403);
    expect((await change(layers('faulty'))).body.error.message).toContain(
      'faulty, line',
    );
    expect(
      (await change({ extraConfigs: [at('defaults', 'private')] })).status,
    ).toBe(400);
    expect(
      (await change(layers('fresh'), '?dryRun=true')).body.created,
    ).toMatchObject([{ name: 'fresh' }]);
    expect(await client.find(ref(KINDS.configMap, 'fresh'))).toBeUndefined();
    expect((await change(layers('one', 'two', 'fresh'))).body.after).toContain(
      'greeting: two',
    );
    await greets('whole', 'two');
    await change(layers('two', 'one'));
    await greets('whole', 'one');
    await backend.as('shop-dev').put(path).send(stale).expect(409);

    const { body } = await change({ version: '1.1.0' });
    for (const text of [body.before, body.after])
      expect(text).toContain('migrate: false');
    await eventually(async () =>
      expect((await get('shop-dev', path)).deployedVersion).toBe('1.1.0'),
    );

    const { stored, ownLayers } = await get('shop-dev', path);
    expect(ownLayers).toMatchObject([{ name: 'whole-own' }]);
    const remove = (user, version) =>
      backend.as(user).delete(`${path}?withLayers=true&version=${version}`);
    await remove('shop-viewer', stored.version).expect(403);
    await remove('shop-dev', stale.version).expect(409);
    await client.get(ref(KINDS.configMap, 'whole-own'));
    await remove('shop-dev', stored.version).expect(204);
    for (const gone of [
      [APP, 'whole'],
      [DEPLOYMENT, 'whole'],
      [KINDS.configMap, 'whole-own'],
    ])
      await isGone(...gone);
    await client.get(ref(KINDS.configMap, 'one'));
  }, 120_000);

  it("create an App from a Catalog's charts, with its values or not at all", async () => {
    expect(await get('shop-dev', '/clusters/local/app-options')).toMatchObject({
      namespaces: ['shared', SHOP],
      catalogs: [{ name: 'platform', shared: true }],
    });
    const CHARTS = '/clusters/local/catalogs/default/platform/charts';
    expect((await get('shop-dev', CHARTS)).items[1]).toMatchObject({
      name: 'hello',
      versions: ['1.1.0', '1.0.0'],
    });
    await backend.as('shop-viewer').get(CHARTS).expect(404);

    const post = (user, name, values, query = {}) =>
      backend
        .as(user)
        .post('/clusters/local/apps')
        .query(query)
        .send({ app: hello(name), values });
    await post('billing-dev', 'made', 'a: 1').expect(403);
    await post('shop-dev', 'made', 'a: [').expect(400);
    await post('shop-dev', 'b', 'a: 1').expect(409);
    expect(
      await client.find(ref(KINDS.configMap, 'b-user-values')),
    ).toBeUndefined();
    for (const values of ['a: 1', ''])
      await post('shop-dev', 'made', values, { dryRun: true }).expect(201);
    await post('shop-dev', 'b', 'a: 1', { dryRun: true }).expect(409);
    expect([
      await client.find(ref(APP, 'made')),
      await client.find(ref(KINDS.configMap, 'made-user-values')),
    ]).toEqual([undefined, undefined]);
    await post('shop-dev', 'made', 'greeting: typed').expect(201);
    await greets('made', 'typed');
  });
});

it('merges only, and lets go of its Apps, once installing is switched off', async () => {
  await backend.stop();
  await startBerth({ enabled: false });
  await reaches('a', 'values-merged', 'installs no charts');
  await apply(configMap('common', 'greeting: four', 'shared'));
  await eventually(async () =>
    expect((await merged('a')).greeting).toBe('four'),
  );
  await client.delete(ref(APP, 'a'));
  await isGone(APP, 'a');
  await backend.rests();
  expect(await greeting('a')).toBe('three');
});
