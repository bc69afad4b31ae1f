import { createHash } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { eventually, install } from '@berth/local-cluster';
import { refOf } from '@berth/kube';
import { PAAS, PAAS_CONFIG, PAAS_NS } from '@berth/manifests';
import fc from 'fast-check';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { KIND, namesOf, paasNs } from '../../__testUtils__/paasFixtures';
import { project, requestsOf } from '../../__testUtils__/projectRequests';
import { keySecret, newKeys, seal } from '../../__testUtils__/sealing';

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };
const BINDING = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
};
const paas = (name, spec) => ({
  ...PAAS,
  metadata: { name },
  spec: { quota: { 'limits.cpu': '2' }, namespaces: { dev: {} }, ...spec },
});

let cluster;
let client;
let backend;

const audits = [];
const createEvent = async ({ eventId, meta }) => ({
  success: async () => audits.push({ eventId, ...meta }),
  fail: async () => audits.push({ eventId, ...meta, failed: true }),
});
const start = () =>
  startBackend({
    features: [mockServices.auditor.mock({ createEvent }).factory],
    clusters: [cluster.details],
    berth: {
      clusters: {
        local: { ...EVERYTHING_ON, projects: { approvers: ['platform-team'] } },
      },
    },
  });

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  client = cluster.client;
  backend = await start();
  await paasIsReady(client, 'shop');
});
afterAll(async () => {
  await backend.stop();
  await cluster.stop();
});

const edit = (name, spec) =>
  client.patch({ ...PAAS, name }, { type: 'merge', body: { spec } });
const isGoing = async name => {
  const namespace = await client.find({ ...NAMESPACE, name });
  return !namespace || Boolean(namespace.metadata.deletionTimestamp);
};

it('makes namespaces and bindings, prunes them, and lets all go with the Paas', async () => {
  await install(client, [
    paas('story', {
      namespaces: { a: {}, b: {} },
      groups: {
        ops: { query: 'CN=ops,OU=x' },
        guests: { users: ['ada'], roles: ['view'] },
      },
    }),
  ]);
  await paasIsReady(client, 'story');
  const bindings = async () =>
    (await client.list(BINDING, { namespace: 'story-a' })).items.map(
      ({ metadata, subjects }) => [
        metadata.name,
        subjects[0].kind,
        subjects[0].name,
      ],
    );
  expect(await bindings()).toEqual([
    ['paas-admin', 'Group', 'ops'],
    ['paas-view', 'User', 'ada'],
  ]);

  await edit('story', { namespaces: { b: null }, groups: { guests: null } });
  await paasIsReady(client, 'story');
  expect(await bindings()).toEqual([['paas-admin', 'Group', 'ops']]);
  expect([await isGoing('story-a'), await isGoing('story-b')]).toEqual([
    false,
    true,
  ]);

  await client.delete({ ...PAAS, name: 'story' });
  await eventually(async () => expect(await isGoing('story-a')).toBe(true));
});

it('never takes over a namespace that it did not make', async () => {
  await install(client, [
    { ...NAMESPACE, metadata: { name: 'taken-dev' } },
    paas('taken', { groups: { a: { query: 'a' } } }),
  ]);
  await readyIs(
    client,
    { ...PAAS, name: 'taken' },
    { status: 'False', message: expect.stringContaining('taken-dev') },
  );
  expect(
    (await client.list(BINDING, { namespace: 'taken-dev' })).items,
  ).toEqual([]);
});

it('deletes nothing while the PaasConfig is missing, and recovers when it is back', async () => {
  await install(client, [paas('kept')]);
  await paasIsReady(client, 'kept');
  const [config] = manifestsIn('examples/demo/projects.yaml');
  await client.delete({ ...config, name: config.metadata.name });
  await readyIs(
    client,
    { ...PAAS, name: 'shop' },
    { status: 'False', message: expect.stringContaining('no PaasConfig') },
  );
  expect([await isGoing('kept-dev'), await isGoing('shop-argocd')]).toEqual([
    false,
    false,
  ]);
  await install(client, [config]);
  await paasIsReady(client, 'shop');
});

const CONFIG = { ...PAAS_CONFIG, name: 'paas-config' };
const ACKNOWLEDGED = 'berth.dev/acknowledged-namespaces';
const SIZED = { quotas: { defaults: { 'limits.cpu': '1' } } };
const editConfig = (spec, metadata) =>
  client.patch(CONFIG, { type: 'merge', body: { spec, metadata } });
const acknowledge = names =>
  editConfig({}, { annotations: { [ACKNOWLEDGED]: names } });
const messageOf = async (ref, type) =>
  (await client.get(ref)).status.conditions.find(each => each.type === type)
    ?.message;
const holds = (name, text) =>
  eventually(async () =>
    expect(await messageOf({ ...PAAS, name }, 'NamespacesHeld')).toContain(
      text,
    ),
  );
const subjectsIn = async namespace =>
  Object.fromEntries(
    (await client.list(BINDING, { namespace })).items.map(
      ({ roleRef, subjects }) => [roleRef.name, subjects.map(it => it.name)],
    ),
  );
const limitsIn = async namespace =>
  (await client.get({ ...KIND.ResourceQuota, namespace, name: 'paas' })).spec
    .hard;
async function nest(namespace, name) {
  await install(client, [paasNs(namespace, name)]);
  await readyIs(client, refOf(paasNs(namespace, name)), { status: 'True' });
}
/** Gives the reply to the preview, and carries the request out if that has no findings. */
async function request(name, spec) {
  const api = requestsOf(backend);
  const input = await api.changeOf(name, spec);
  const { body: preview } = await api
    .send('shop-dev', input, { dryRun: true })
    .expect(200);
  if (preview.findings.length > 0) return preview;
  const { body } = await api
    .send('shop-dev', { ...input, confirm: preview.confirm })
    .expect(201);
  expect((await api.approve(body).expect(200)).body.state).toBe('applied');
  return preview;
}

it('calls a PaasNS ready only once the namespace of an earlier one is gone, and made again', async () => {
  await install(client, [paas('again')]);
  await paasIsReady(client, 'again');
  await nest('again-dev', 'try');
  const hold = finalizers =>
    client.patch(
      { ...NAMESPACE, name: 'again-try' },
      { type: 'merge', body: { metadata: { finalizers } } },
    );
  await hold(['example.com/slow']);
  const nested = paasNs('again-dev', 'try');
  await client.delete(refOf(nested));
  await eventually(async () => expect(await isGoing('again-try')).toBe(true));

  await install(client, [nested]);
  await readyIs(client, refOf(nested), {
    status: 'Unknown',
    message: 'Waiting for the earlier namespace again-try to be deleted',
  });
  await hold(null);
  await readyIs(client, refOf(nested), { status: 'True' });
  expect(await isGoing('again-try')).toBe(false);
});

describe('a namespace that the PaasConfig no longer gives', () => {
  it('stays with its limits and access, also if Berth was down, until it and those under it are acknowledged', async () => {
    const default_permissions = { sync: ['view'] };
    await editConfig({
      capabilities: {
        mail: { ...SIZED, default_permissions },
        ci: { quotas: { ...SIZED.quotas, clusterwide: true } },
      },
    });
    await install(client, [
      paas('post', {
        groups: { team: { users: ['ada', 'bob'] } },
        capabilities: { mail: {}, ci: {} },
      }),
    ]);
    await paasIsReady(client, 'post');
    await nest('post-mail', 'spool');
    const limits = [await limitsIn('post-mail'), await limitsIn('post-ci')];

    await backend.stop();
    const emptied = { quotas: { defaults: null } };
    await editConfig({ capabilities: { mail: emptied, ci: emptied } });
    // A tenant's word counts for nothing.
    await client.patch(
      { ...PAAS, name: 'post' },
      {
        type: 'merge',
        body: {
          metadata: { annotations: { [ACKNOWLEDGED]: 'post-ci' } },
          spec: { groups: { team: { users: ['ada'] } } },
        },
      },
    );
    backend = await start();
    await holds('post', 'post-spool (it is nested under post-mail)');
    await paasIsReady(client, 'post');
    await eventually(async () =>
      expect((await client.get(CONFIG)).status.heldNamespaces).toBe(3),
    );
    await acknowledge('post-mail');
    await holds('post', 'post-mail (acknowledged');
    for (const name of ['post-mail', 'post-ci', 'post-spool']) {
      expect(await isGoing(name)).toBe(false);
      expect(await subjectsIn(name)).toEqual({ admin: ['ada'] });
    }
    expect([await limitsIn('post-mail'), await limitsIn('post-ci')]).toEqual(
      limits,
    );
    expect(
      (await client.get({ ...KIND.ClusterRoleBinding, name: 'paas-view' }))
        .subjects,
    ).toMatchObject([{ namespace: 'post-mail' }]);

    await acknowledge('post-mail, post-spool');
    await eventually(async () => {
      expect(await isGoing('post-mail')).toBe(true);
      expect(await isGoing('post-spool')).toBe(true);
      const { metadata, status } = await client.get(CONFIG);
      expect(metadata.annotations?.[ACKNOWLEDGED]).toBeUndefined();
      expect(status.heldNamespaces).toBe(1);
    });

    const { uid } = (await client.get({ ...NAMESPACE, name: 'post-ci' }))
      .metadata;
    await editConfig({ capabilities: { ci: SIZED } });
    await eventually(async () =>
      expect(
        await messageOf({ ...PAAS, name: 'post' }, 'NamespacesHeld'),
      ).toBeUndefined(),
    );
    expect(
      (await client.get({ ...NAMESPACE, name: 'post-ci' })).metadata.uid,
    ).toBe(uid);
  });

  it('is held when its capability is removed, and goes when acknowledged although its Paas is invalid', async () => {
    await editConfig({ capabilities: { ci: null } });
    await holds('post', 'post-ci (the PaasConfig has no capability ci)');
    await readyIs(client, { ...PAAS, name: 'post' }, { status: 'False' });
    await eventually(async () =>
      expect(await messageOf(CONFIG, 'ProjectsFailing')).toContain('post'),
    );
    expect(await isGoing('post-ci')).toBe(false);
    await acknowledge('post-ci,post-dev');
    await eventually(async () => expect(await isGoing('post-ci')).toBe(true));
    expect(await isGoing('post-dev')).toBe(false);
    await client.delete({ ...PAAS, name: 'post' });
  });
});

it('takes access away on request in a project that a newer PaasConfig made invalid, and locks nobody else out', async () => {
  await editConfig({ rolemappings: { audit: ['view'] } });
  const groups = (team, auditors) => ({
    team: { users: team },
    ...(auditors && { auditors: { users: auditors, roles: ['audit'] } }),
  });
  await install(client, [
    project('books', { groups: groups(['ada', 'bob'], ['bob', 'eve']) }),
  ]);
  await paasIsReady(client, 'books');
  await editConfig({ rolemappings: { audit: null } });
  await readyIs(client, { ...PAAS, name: 'books' }, { status: 'False' });
  await eventually(async () =>
    expect((await client.get(CONFIG)).status.failingProjects).toBe(1),
  );
  expect(await subjectsIn('books-dev')).toEqual({
    admin: ['ada', 'bob'],
    view: ['bob', 'eve'],
  });

  expect(
    (await request('books', { groups: groups(['ada', 'max'], ['bob']) }))
      .findings,
  ).toMatchObject([{ field: 'spec.groups.auditors.roles' }]);
  expect(
    (await request('books', { groups: groups(['ada'], ['bob']) })).findings,
  ).toEqual([]);
  await readyIs(client, { ...PAAS, name: 'books' }, { status: 'False' });
  expect(await subjectsIn('books-dev')).toEqual({
    admin: ['ada'],
    view: ['bob'],
  });
});

it('takes a member out, and binds no new role, while the cluster refuses the labels of the namespace', async () => {
  const LEVEL = 'pod-security.kubernetes.io/enforce';
  await install(client, [
    paas('gate', { groups: { team: { users: ['ada', 'bob'] } } }),
  ]);
  await paasIsReady(client, 'gate');
  await editConfig({ templating: { namespaceLabels: { [LEVEL]: 'strict' } } });
  try {
    await readyIs(client, { ...PAAS, name: 'gate' }, { status: 'False' });
    await edit('gate', {
      groups: {
        team: { users: ['ada'] },
        guests: { users: ['eve'], roles: ['view'] },
      },
    });
    await readyIs(client, { ...PAAS, name: 'gate' }, { status: 'False' });
    expect(await subjectsIn('gate-dev')).toEqual({ admin: ['ada'] });
  } finally {
    await editConfig({ templating: null });
  }
  await paasIsReady(client, 'gate');
  expect(await subjectsIn('gate-dev')).toEqual({
    admin: ['ada'],
    view: ['eve'],
  });
});

it("deletes exactly the namespaces that a request's preview names", async () => {
  const keys = ['sso', 'logs', 'web'];
  await editConfig({
    capabilities: { sso: { quotas: {} }, logs: SIZED, web: SIZED },
  });
  const shape = fc
    .tuple(...keys.map(() => fc.constantFrom('namespaces', 'capabilities', '')))
    .map(uses =>
      Object.fromEntries(
        ['namespaces', 'capabilities'].map(part => [
          part,
          Object.fromEntries(
            keys.filter((_, at) => uses[at] === part).map(key => [key, {}]),
          ),
        ]),
      ),
    );
  const cases = fc.sample(fc.tuple(shape, shape), {
    seed: 14,
    numRuns: 6,
    examples: [
      [
        { namespaces: { sso: {} }, capabilities: { logs: {} } },
        { namespaces: { login: {} }, capabilities: { sso: {}, logs: {} } },
      ],
      [
        { namespaces: {}, capabilities: { web: {} } },
        { namespaces: {}, capabilities: { logs: {} } },
      ],
    ],
  });
  const standing = async name =>
    (
      await client.list(NAMESPACE, {
        labelSelector: `cpet.belastingdienst.nl/managed-by-paas=${name}`,
      })
    ).items
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(({ metadata }) => metadata.name);
  await Promise.all(
    cases.map(async ([before], at) => {
      await install(client, [project(`case${at}`, before)]);
      await paasIsReady(client, `case${at}`);
      const home = (await standing(`case${at}`)).at(-1);
      if (home) await nest(home, 'under');
    }),
  );
  await editConfig({ capabilities: { web: { quotas: { defaults: null } } } });
  await holds('case1', 'case1-web');

  const results = await Promise.all(
    cases.map(async ([, after], at) => {
      const name = `case${at}`;
      const had = await standing(name);
      const { removes } = await request(name, { ...after, requestor: 'x' });
      await paasIsReady(client, name);
      const has = await standing(name);
      return { removes, went: had.filter(each => !has.includes(each)) };
    }),
  );
  expect(results.map(({ removes }) => removes)).toEqual(
    results.map(({ went }) => went),
  );
  expect(results.slice(0, 2).map(({ went }) => went)).toEqual([
    ['case0-sso', 'case0-under'],
    ['case1-under', 'case1-web'],
  ]);
});

describe('the PaasConfig in the portal', () => {
  const PATH = '/clusters/local/paas-config';
  const admin = () => backend.as('platform-admin');
  const read = async () => (await admin().get(PATH).expect(200)).body;
  const held = async () =>
    (await read()).held.filter(it => it.project === 'shop');
  const editOf = ({ config: { manifest, version } }, spec) => ({
    version,
    manifest: { ...manifest, spec: { ...manifest.spec, ...spec } },
  });
  const faultsOf = ({ body }) => body.error.findings.map(it => it.message);

  it('is closed to tenants and to services', async () => {
    const input = editOf(await read(), { debug: true });
    for (const user of ['shop-dev', undefined]) {
      await backend.as(user).get(PATH).expect(403);
      await backend.as(user).post(`${PATH}/preview`).send(input).expect(403);
      await backend.as(user).put(PATH).send(input).expect(403);
      await backend
        .as(user)
        .post(`${PATH}/acknowledgements`)
        .send({ namespaces: ['shop-argocd'] })
        .expect(403);
      await backend.as(user).delete(`${PATH}/acknowledgements/x`).expect(403);
    }
  });

  it('refuses what the webhook would, where there is none', async () => {
    const details = await read();
    for (const [spec, cause] of [
      [{ templating: { groupLabels: { 'a b': 'c' } } }, '"a b"'],
      [{ decryptKeySecret: { name: 'x', namespace: 'berth-system' } }, 'exist'],
      [{ rolemapings: {} }, 'did you mean "rolemappings"'],
    ])
      expect(
        faultsOf(await admin().put(PATH).send(editOf(details, spec))),
      ).toEqual([expect.stringContaining(cause)]);
    expect((await read()).config.version).toBe(details.config.version);
  });

  it('previews an edit, saves it as the user, and deletes held namespaces by name', async () => {
    await nest('shop-argocd', 'runners');
    const before = await read();
    const { capabilities } = before.config.manifest.spec;
    const argocd = { ...capabilities.argocd, quotas: {} };
    const input = editOf(before, { capabilities: { ...capabilities, argocd } });
    const { body: impact } = await admin()
      .post(`${PATH}/preview`)
      .send(input)
      .expect(200);
    expect(impact.groups).toMatchObject([
      {
        type: 'namespaces-held',
        items: [{ name: 'shop-argocd' }, { name: 'shop-runners' }],
      },
    ]);
    await admin().put(`${PATH}?dryRun=true`).send(input).expect(400);
    expect((await read()).config.version).toBe(before.config.version);

    await admin().put(PATH).send(input).expect(200);
    await admin().put(PATH).send(input).expect(409);
    await acknowledge('shop-argocd');
    await eventually(async () =>
      expect(await held()).toMatchObject([
        { name: 'shop-argocd', project: 'shop', acknowledged: true },
        { name: 'shop-runners', parent: 'shop-argocd', acknowledged: false },
      ]),
    );
    await admin().delete(`${PATH}/acknowledgements/shop-argocd`).expect(200);
    expect((await held())[0].acknowledged).toBe(false);

    const post = namespaces =>
      admin().post(`${PATH}/acknowledgements`).send({ namespaces });
    expect(faultsOf(await post(['shop-argocd', 'shop-prod']))).toEqual([
      '"shop-prod" is not a held namespace',
      'shop-runners is nested under shop-argocd; name it too',
    ]);
    await post(['shop-argocd', 'shop-runners']).expect(200);
    await eventually(async () => expect(await held()).toEqual([]));
    expect([await isGoing('shop-argocd'), await isGoing('shop-prod')]).toEqual([
      true,
      false,
    ]);
    expect(audits.filter(({ failed }) => !failed)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          eventId: 'paasconfig-update',
          name: 'paas-config',
        }),
        expect.objectContaining({
          eventId: 'paasconfig-acknowledge',
          namespaces: 'shop-argocd,shop-runners',
        }),
      ]),
    );
  });
});

it('says which projects need which key, reports at once one that is removed, and recovers when it is back', async () => {
  const [old, other] = [newKeys(), newKeys()];
  const fingerprint = ({ publicKey }) =>
    createHash('sha256')
      .update(publicKey.export({ type: 'spki', format: 'der' }))
      .digest('hex')
      .slice(0, 16);
  const moved = pairs => ({
    ...keySecret(pairs),
    metadata: { name: 'moved-keys', namespace: 'berth-system' },
  });
  const template =
    '{{ decryptPaasSecret (index .Paas.Spec.Capabilities "sealed").CustomFields.token }}';
  await install(client, [moved({ a: old, b: other })]);
  await client.patch(CONFIG, {
    type: 'merge',
    body: {
      spec: {
        decryptKeySecret: { name: 'moved-keys' },
        capabilities: {
          sealed: {
            quotas: {},
            custom_fields: { token: {}, plain: { template } },
          },
        },
      },
    },
  });
  const secrets = (name, pair) => ({ repo: seal(name, 'hunter2', pair) });
  const custom = { custom_fields: { token: seal('field', 'hunter2', old) } };
  await install(client, [
    paas('own', { secrets: secrets('own', old) }),
    paas('outer', { secrets: secrets('outer', other) }),
    paas('field', { capabilities: { sealed: custom } }),
  ]);
  for (const name of ['own', 'outer']) await paasIsReady(client, name);
  const INNER = { ...PAAS_NS, namespace: 'outer-dev', name: 'inner' };
  await install(client, [
    paasNs('outer-dev', 'inner', { secrets: secrets('outer', old) }),
  ]);
  await readyIs(client, INNER, { status: 'True' });
  const statusIs = (decryptKeys, message?) =>
    eventually(async () => {
      const { status } = await client.get(CONFIG);
      expect(status.decryptKeys).toEqual(decryptKeys);
      expect(
        status.conditions.find(({ type }) => type === 'KeyMissing')?.message,
      ).toEqual(message);
    });
  const needOld = { projects: ['field', 'outer', 'own'], projectCount: 3 };
  const a = { entry: 'a', fingerprint: fingerprint(old), ...needOld };
  const b = {
    entry: 'b',
    fingerprint: fingerprint(other),
    sealsNew: true,
    projects: ['outer'],
    projectCount: 1,
  };
  await statusIs({ keys: [a, b] });

  await install(client, [moved({ b: other })]);
  const lacking = { keys: [b, { ...a, missing: true }], withoutKey: needOld };
  await statusIs(
    lacking,
    expect.stringContaining(`field, outer, own. Put the key ${a.fingerprint}`),
  );
  for (const ref of [{ ...PAAS, name: 'own' }, INNER])
    await readyIs(client, ref, {
      status: 'False',
      message: expect.stringContaining('cannot be decrypted'),
    });
  for (const namespace of ['own-dev', 'outer-inner'])
    expect(await namesOf(client, KIND.Secret, namespace)).toHaveLength(1);

  await client.delete(refOf(moved({})));
  await statusIs(
    {
      keys: [{ ...b, sealsNew: undefined, missing: true }, lacking.keys[1]],
      withoutKey: needOld,
    },
    expect.stringContaining('does not exist'),
  );
  await install(client, [moved({ a: old, b: other })]);
  await statusIs({ keys: [a, b] });
  await paasIsReady(client, 'own');
  await readyIs(client, INNER, { status: 'True' });
});
