import {
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { notificationService } from '@backstage/plugin-notifications-node';
import { eventually, install } from '@berth/local-cluster';
import {
  APPLICATION,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  withOwner,
} from '@berth/manifests';
import { parse } from 'yaml';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import {
  editPaas,
  isGoing,
  KIND,
  paasNs,
} from '../../__testUtils__/paasFixtures';
import {
  project,
  REQUESTS,
  requestsOf,
} from '../../__testUtils__/projectRequests';
import { approvalPolicyExtensionPoint } from '../..';

const PROJECTS = '/clusters/local/projects';
const KEY = `-----BEGIN TEST KEY-----\n${'hunter2\n'.repeat(40)}-----END TEST KEY-----\n`;

let cluster;
let client;
let backend;
let api;
const notified = [];
const audits = [];
const BERTHS_OWN = ({ waitsBecause }) => waitsBecause;
let policy = BERTHS_OWN;
afterEach(() => {
  policy = BERTHS_OWN;
});

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  client = cluster.client;
  const projects = {
    approvers: ['platform-team'],
    autoApprove: { maxTotal: { 'limits.cpu': 7 } },
  };
  const createEvent = async ({ eventId, meta }) => ({
    success: async more => audits.push({ eventId, ...meta, ...more?.meta }),
    fail: async ({ error }) =>
      audits.push({ eventId, ...meta, error: error.message }),
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: { ...EVERYTHING_ON, projects } } },
    entities: ['shop-team', 'billing-team', 'platform-team'].map(name => ({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Group',
      metadata: { name, namespace: 'default' },
    })),
    features: [
      createBackendModule({
        pluginId: 'kubernetes',
        moduleId: 'policy',
        register: env =>
          env.registerInit({
            deps: { approval: approvalPolicyExtensionPoint },
            init: async ({ approval }) =>
              approval.setPolicy({ reasonsToWait: asked => policy(asked) }),
          }),
      }),
      mockServices.auditor.mock({ createEvent }).factory,
      createServiceFactory({
        service: notificationService,
        deps: {},
        factory: () => ({ send: async sent => notified.push(sent) }),
      }),
    ],
  });
  api = requestsOf(backend);
  await paasIsReady(client, 'shop');
});
afterAll(async () => {
  await backend.stop();
  await cluster.stop();
});

const stored = name => client.find({ ...PAAS, name });
const get = (user, path) => backend.as(user).get(path);
const fieldsOf = ({ body }) =>
  (body.error ?? body).findings.map(({ field }) => field).sort();
const app = (namespace, name, spec) => ({
  ...APPLICATION,
  metadata: { namespace, name },
  spec: { image: 'registry.example.com/a:1', port: 80, replicas: 1, ...spec },
});
async function approved(input) {
  const { body } = await api.send('shop-dev', input).expect(201);
  return (await api.approve(body).expect(200)).body;
}
async function made(name, spec) {
  await approved({ action: 'create', manifest: project(name, spec) });
  await paasIsReady(client, name);
}

describe('a request', () => {
  const waitingFor = async (user, { project: search }) =>
    (
      await backend
        .as(user)
        .get(REQUESTS)
        .query({ waiting: true, search })
        .expect(200)
    ).body.items.map(({ state }) => state);

  it('is declined, edited, sent again and approved, by the right people', async () => {
    const first = await api.create('shop-dev', project('story'), {
      note: 'hi',
    });
    expect(first.state).toBe('pending');
    expect(await waitingFor('platform-admin', first)).toEqual(['pending']);
    expect(await waitingFor('shop-dev', first)).toEqual([]);
    await api.approve(first, 'shop-dev').expect(403);
    await api.approve(first, 'billing-dev').expect(404);
    await api.approve(first, '').expect(404);
    expect(fieldsOf(await api.decline(first, undefined, ' '))).toEqual([
      'reason',
    ]);
    for (const verb of ['approve', 'decline', 'withdraw'])
      await backend
        .as(verb === 'withdraw' ? 'shop-dev' : 'platform-admin')
        .post(`${REQUESTS}/${first.id}/${verb}?dryRun=true`)
        .send({ revision: 1, reason: 'A trial' })
        .expect(400);
    await api.decline(first, undefined, 'Too much').expect(200);
    expect(await stored('story')).toBeUndefined();

    const manifest = project('story', { quota: { 'limits.cpu': 0.5 } });
    const resend = user =>
      backend
        .as(user)
        .put(`${REQUESTS}/${first.id}`)
        .send({ action: 'create', manifest });
    await resend('platform-admin').expect(403);
    const second = (await resend('shop-dev').expect(200)).body;
    expect((await api.approve(first).expect(409)).body.error.message).toContain(
      'edited after you read it',
    );
    const { body } = await api.approve(second).expect(200);
    expect(body.history.map(({ state, reason }) => [state, reason])).toEqual([
      ['pending', 'hi'],
      ['declined', 'Too much'],
      ['pending', undefined],
      ['approved', undefined],
      ['applied', undefined],
    ]);
    expect(await stored('story')).toMatchObject({
      metadata: { annotations: { 'berth.dev/protected': 'true' } },
      spec: { quota: { 'limits.cpu': '0.5' } },
    });

    const [approvers, requester] = [
      ['group:default/platform-team'],
      'user:default/shop-dev',
    ];
    expect(notified.map(({ recipients }) => recipients.entityRef)).toEqual([
      approvers,
      requester,
      approvers,
      requester,
    ]);
    expect(audits).toEqual(
      expect.arrayContaining(
        [
          { actionType: 'send', project: 'story' },
          {
            actionType: 'approve',
            error: expect.stringContaining('Only members'),
          },
          { actionType: 'decline', state: 'declined' },
          { actionType: 'resend', revision: 2 },
          {
            eventId: 'project-write',
            approver: 'user:default/platform-admin',
            outcome: 'applied',
          },
        ].map(part => expect.objectContaining(part)),
      ),
    );
  });

  it("of an approver's own waits for another, and can be withdrawn", async () => {
    const own = await api.create(
      'platform-admin',
      project('own', {}, 'empty-team'),
    );
    expect(own.abilities.decide.reason).toContain('Another approver');
    expect(await waitingFor('platform-admin', own)).toEqual([]);
    await api.approve(own).expect(403);
    expect((await api.withdraw(own).expect(200)).body.state).toBe('withdrawn');
    expect(await stored('own')).toBeUndefined();
  });

  it("is approved at once while the owner's total stays small", async () => {
    const small = name =>
      api.create('billing-dev', project(name, {}, 'billing-team'));
    expect((await small('tax')).state).toBe('applied');
    expect((await small('fees')).waitsBecause).toEqual([
      'billing-team would have 8 of limits.cpu in all, above 7',
    ]);
  });

  it('is refused with every fault on its field, and previewed without being stored', async () => {
    await install(client, [
      { ...KIND.Namespace, metadata: { name: 'bad-dev' } },
    ]);
    const manifest = project(
      'bad',
      {
        quota: { 'limits.cpu': '0,5', 'limits.memory': '2GB' },
        capabilities: { argocd: { custom_fields: { git_url: 'ftp://a' } } },
        secrets: { 'ssh://a': KEY },
      },
      'billing-team',
    );
    const fields = [
      'metadata.annotations.berth.dev/owner',
      'spec.capabilities.argocd.custom_fields.git_url',
      'spec.namespaces.dev',
      'spec.quota.limits.cpu',
      'spec.quota.limits.memory',
      'spec.secrets.ssh://a',
    ];
    const input = { action: 'create', manifest };
    const refusal = await api.send('shop-dev', input).expect(400);
    expect(fieldsOf(refusal)).toEqual(fields);
    expect(refusal.text).not.toContain('hunter2');
    expect(
      fieldsOf(await api.send('shop-dev', input, { dryRun: true })),
    ).toEqual(fields);

    const { body } = await api
      .send(
        'shop-dev',
        { action: 'create', manifest: project(' good ') },
        { dryRun: true },
      )
      .expect(200);
    expect(body.objects.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'Namespace good-dev',
      'LimitRange paas',
      'RoleBinding paas-admin',
      'ResourceQuota paas',
    ]);
    expect((await get('shop-dev', `${REQUESTS}?search=good`)).body.total).toBe(
      0,
    );
    await api
      .send('shop-dev', { ...input, note: 'a'.repeat(300_000) })
      .expect(413);
    await api.send('shop-dev', [], { dryRun: true }).expect(400);
    await api.send('shop-dev', input, { dryRun: 'yes' }).expect(400);
  });

  it('carries a key only in sealed form, and the project gets it whole', async () => {
    const request = await approved({
      action: 'create',
      manifest: project('keyed'),
      secrets: [
        {
          url: ' ssh://git/a ',
          value: `\uFEFF${KEY.trim().replaceAll('\n', '\r\n')}`,
        },
      ],
    });
    await paasIsReady(client, 'keyed');
    expect(
      JSON.stringify([request, await stored('keyed'), audits, notified]),
    ).not.toContain('hunter2');
    const { items } = await client.list(KIND.Secret, {
      namespace: 'keyed-dev',
    });
    expect(
      items.map(({ data }) => [data.url, data.sshPrivateKey].map(atob)),
    ).toEqual([['ssh://git/a', KEY]]);
  });

  it('fails if the rules have turned against it, and conflicts if its name was taken', async () => {
    const [late, taken] = [
      await api.create('shop-dev', project('late')),
      await api.create('shop-dev', project('taken')),
    ];
    await install(client, [
      { ...KIND.Namespace, metadata: { name: 'late-dev' } },
      project('taken', {}, 'others'),
    ]);
    await paasIsReady(client, 'taken');
    expect((await api.approve(late)).body.state).toBe('failed');
    expect((await api.approve(taken)).body.state).toBe('conflict');
    expect((await stored('taken')).spec.groups.team.query).toBe('others');
  });

  it('for a project in Git gives YAML, writes nothing, and can be withdrawn', async () => {
    const labels = { 'kustomize.toolkit.fluxcd.io/name': 'projects' };
    await made('flux');
    await editPaas(client, 'flux', {}, { labels });
    await eventually(async () =>
      expect((await api.details('shop-dev', 'flux')).managedBy).toBe('Flux'),
    );
    const namespaces = { dev: {}, no: {} };
    const change = await approved(await api.changeOf('flux', { namespaces }));
    expect(change.state).toBe('commit');
    expect(await waitingFor('shop-dev', change)).toEqual(['commit']);
    expect(await waitingFor('platform-admin', change)).toEqual([]);
    expect(parse(change.yaml, { version: '1.1' })).toEqual({
      ...PAAS,
      metadata: {
        name: 'flux',
        annotations: {
          'berth.dev/owner': 'shop-team',
          'berth.dev/protected': 'true',
        },
      },
      spec: { ...project('flux').spec, namespaces },
    });
    await api.withdraw(change, 'billing-dev').expect(404);
    const { body: withdrawn } = await api.withdraw(change).expect(200);
    expect([withdrawn.state, withdrawn.yaml]).toEqual(['withdrawn', undefined]);
    // It may be committed all the same, so a request that would undo it is warned.
    const warningsOf = async spec =>
      (
        await api.send('shop-dev', await api.changeOf('flux', spec), {
          dryRun: true,
        })
      ).body.warnings.map(({ message }) => message);
    const quota = { 'limits.cpu': '1' };
    expect(await warningsOf({ quota })).toEqual([
      expect.stringMatching(/was withdrawn .*flux-no is added.* undoes it/),
    ]);
    expect(await warningsOf({ quota, namespaces })).toEqual([]);
    const deletion = await approved({
      action: 'delete',
      project: 'flux',
      confirm: ['flux'],
    });
    expect(deletion.state).toBe('commit');
    expect((await stored('flux')).metadata.generation).toBe(1);
    await client.delete({ ...PAAS, name: 'flux' });
    await eventually(async () =>
      expect((await api.read(deletion)).state).toBe('applied'),
    );
  });
});

describe('an approver', () => {
  const textsOf = ({ changes }) => changes.map(({ text }) => text);
  const previewOf = async (user, input) =>
    (await api.send(user, input, { dryRun: true }).expect(200)).body;
  const handover = async (user, name, owner) => {
    const input = await api.changeOf(name, {}, user);
    return { ...input, manifest: withOwner(input.manifest, owner) };
  };

  it('reads what a change means now, and the request keeps what it meant', async () => {
    await made('meant', { quota: { 'limits.memory': '16Gi' } });
    const input = await api.changeOf('meant', {
      quota: { 'limits.memory': '32Gi' },
      groups: { team: { query: 'shop-team' }, new: { users: ['intern'] } },
    });
    const { body: request } = await api.send('shop-dev', input).expect(201);
    expect(textsOf(request)).toEqual([
      'intern becomes admin in meant-dev',
      'memory 16Gi to 32Gi',
    ]);
    await install(client, [paasNs('meant-dev', 'below', {})]);
    const wider = 'intern becomes admin in meant-below and meant-dev';
    await eventually(async () =>
      expect(textsOf(await api.read(request))).toContain(wider),
    );
    await api.approve(request).expect(200);
    await install(client, [paasNs('meant-dev', 'later', {})]);
    await eventually(async () =>
      expect((await api.details('shop-dev', 'meant')).namespaces).toContain(
        'meant-later',
      ),
    );
    expect(textsOf(await api.read(request))).toContain(wider);
  });

  it('reads that a namespace which came after the request would go too', async () => {
    await made('grown', { namespaces: { dev: {}, old: {} } });
    const input = await api.changeOf('grown', { namespaces: { dev: {} } });
    const { body: request } = await api
      .send('shop-dev', { ...input, confirm: ['grown-old'] })
      .expect(201);
    await install(client, [paasNs('grown-old', 'comer', {})]);
    await eventually(async () => {
      const now = await api.read(request);
      expect(textsOf(now)).toEqual([
        'The namespace grown-old is deleted, with all that it holds',
        'The namespace grown-comer is deleted, with all that it holds',
      ]);
      expect(now.warnings[0].message).toContain('grown-comer was made after');
    });
    expect((await api.approve(request)).body.state).toBe('conflict');
    expect(await isGoing(client, 'grown-comer')).toBe(false);
  });

  it('never gets a bare number of bytes, a blank group or a missing key', async () => {
    const { body } = await api
      .send('shop-dev', {
        action: 'create',
        manifest: project('slips', {
          quota: { 'limits.memory': 8, 'limits.cpu': 500 },
          capabilities: { argocd: { quota: { 'limits.memory': '512' } } },
          groups: {
            a: { query: ' ' },
            b: { users: [] },
            c: { query: 'CN=,OU=teams' },
          },
        }),
        secrets: [{ url: 'ssh://a' }, { url: KEY, value: 'ssh://b' }],
      })
      .expect(400);
    expect(
      Object.fromEntries(
        body.error.findings.map(each => [each.field, each.message]),
      ),
    ).toEqual({
      'spec.quota.limits.memory': expect.stringContaining('did you mean 8Gi?'),
      'spec.quota.limits.cpu': expect.stringMatching(/above .* mean 500m\?/),
      'spec.capabilities.argocd.quota.limits.memory':
        expect.stringContaining('512Mi?'),
      'spec.groups.a.query': expect.stringContaining('names nobody'),
      'spec.groups.b.users': expect.stringContaining('names nobody'),
      'spec.groups.c.query': expect.stringContaining('names nobody'),
      'secrets.0.value': expect.stringContaining('key 1 has no private key'),
      'secrets.1.url': expect.stringContaining('key 2 has no valid URL'),
    });
    expect(body.error.message).not.toMatch(/secrets\.\d|hunter2/);
  });

  it('is warned of a slip that the project has already, which blocks nothing', async () => {
    const groups = { team: { query: 'shop-team' }, blank: {} };
    await install(client, [
      project('slipped', { quota: { 'limits.memory': 8 }, groups }),
    ]);
    await paasIsReady(client, 'slipped');
    expect(
      await previewOf(
        'shop-dev',
        await api.changeOf('slipped', { namespaces: { dev: {}, qa: {} } }),
      ),
    ).toMatchObject({
      findings: [],
      warnings: [{ message: expect.stringContaining('8Gi?') }],
    });
  });

  it('is warned of a mistyped owner, and can repair that and nothing else', async () => {
    await made('locked');
    const typo = await handover('shop-dev', 'locked', 'biling-team');
    const warnings = [
      expect.stringContaining('the requester is not in biling-team'),
      expect.stringMatching(/no group biling-team.*did you mean billing-team/),
    ].map(message => expect.objectContaining({ message }));
    expect((await previewOf('shop-dev', typo)).warnings).toEqual(warnings);
    expect((await approved(typo)).warnings).toEqual(warnings);

    const asAdmin = async (owner, spec) => {
      const input = await handover('platform-admin', 'locked', owner);
      Object.assign(input.manifest.spec, spec);
      return api.send('platform-admin', input);
    };
    expect(await api.details('platform-admin', 'locked')).toMatchObject({
      change: { allowed: false },
      changeOwner: { allowed: true },
      attention: [
        {
          detail: expect.stringMatching(
            /no group biling-team.*billing-team meant/,
          ),
        },
      ],
    });
    expect(
      (await asAdmin('billing-team', { quota: { 'limits.cpu': 9 } })).status,
    ).toBe(403);
    // Neither a project for their own group nor another unknown owner is theirs alone to grant.
    for (const owner of ['platform-team', 'nobody']) {
      const { body } = await asAdmin(owner);
      await api.approve(body).expect(403);
      await api.withdraw(body).expect(200);
    }
    const { body: repair } = await asAdmin('billing-team');
    expect(repair.warnings).toEqual([]);
    expect((await api.approve(repair).expect(200)).body.state).toBe('applied');
    expect(await api.details('billing-dev', 'locked')).toMatchObject({
      change: { allowed: true },
      members: [{ subjects: [{ name: 'billing-team' }] }],
    });
    expect((await api.details('platform-admin', 'locked')).attention).toEqual(
      [],
    );

    const { body: takeover } = await asAdmin('shop-team');
    await api.approve(takeover).expect(403);
    await api.withdraw(takeover).expect(200);
  });
});

describe("a module's approval policy", () => {
  const large = name => project(name, { quota: { 'limits.cpu': '30' } });

  it("sees the request and Berth's verdict, and can approve what that would not", async () => {
    const questions = [];
    policy = async question => {
      questions.push(structuredClone(question));
      question.after.spec.quota['limits.cpu'] = '1';
      return [];
    };
    expect((await api.create('shop-dev', large('waved'))).state).toBe(
      'applied',
    );
    expect((await stored('waved')).spec.quota).toEqual({ 'limits.cpu': '30' });
    expect(questions[0]).toMatchObject({
      cluster: 'local',
      action: 'create',
      project: 'waved',
      owner: 'shop-team',
      requester: {
        userEntityRef: 'user:default/shop-dev',
        groups: ['shop-team'],
      },
      changes: expect.arrayContaining([{ topic: 'quota', text: 'CPU 30' }]),
      waitsBecause: expect.arrayContaining([
        expect.stringContaining('projects, above 5'),
      ]),
    });
    expect(
      questions[0].otherProjects.map(({ metadata }) => metadata.name),
    ).toContain('shop');
  });

  it.each([
    ['gives a reason', () => ['It is Friday'], 'It is Friday'],
    [
      'throws',
      () => JSON.parse('hunter2'),
      expect.stringContaining('has failed'),
    ],
    ['returns no list', () => '', expect.stringContaining('has failed')],
  ])(
    "holds back what Berth's would approve, if it %s",
    async (_how, given, reason) => {
      const manifest = project('tiny', {}, 'platform-team');
      const input = { action: 'create', manifest };
      const reasons = async () =>
        (await api.send('platform-admin', input, { dryRun: true })).body
          .waitsBecause;
      expect(await reasons()).toEqual([]);
      policy = given;
      expect(await reasons()).toEqual([reason]);
      const request = await api.create('platform-admin', manifest);
      expect(request).toMatchObject({
        state: 'pending',
        waitsBecause: [reason],
      });
      await api.withdraw(request).expect(200);
    },
  );
});

describe('deleting', () => {
  it('a namespace lists what goes, needs its name, and leaves the project protected', async () => {
    await made('shrink', { namespaces: { dev: {}, old: {} } });
    await install(client, [
      app('shrink-old', 'web'),
      paasNs('shrink-old', 'below', {}),
      ...['Secret', 'ConfigMap'].map(kind => ({
        apiVersion: 'v1',
        kind,
        metadata: { namespace: 'shrink-old', name: 'mine' },
        data: { password: btoa('hunter2') },
      })),
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { namespace: 'shrink-old', name: 'data' },
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage: '1Gi' } },
        },
      },
    ]);
    await eventually(async () => {
      expect((await api.details('shop-dev', 'shrink')).namespaces).toContain(
        'shrink-below',
      );
      expect(
        (
          await get(
            'shop-dev',
            `${PROJECTS}/shrink/contents?namespaces=shrink-old,billing-dev`,
          )
        ).body.items,
      ).toEqual([
        {
          name: 'shrink-old',
          workloads: [{ kind: 'Deployment', name: 'web' }],
          volumes: [{ name: 'data', size: '1Gi' }],
          secrets: ['mine'],
          configMaps: ['mine'],
          unknown: [],
        },
      ]);
    });
    expect(
      (
        await get(
          'platform-admin',
          `${PROJECTS}/shrink/contents?namespaces=shrink-old`,
        )
      ).body.items,
    ).toMatchObject([
      { secrets: [], configMaps: ['mine'], unknown: ['Secret'] },
    ]);
    const input = await api.changeOf('shrink', { namespaces: { dev: {} } });
    expect(
      fieldsOf(
        await api.send('shop-dev', { ...input, confirm: ['shrink-old'] }),
      ),
    ).toEqual(['confirm']);
    await approved({ ...input, confirm: ['shrink-old', 'shrink-below'] });
    await eventually(async () =>
      expect([
        await isGoing(client, 'shrink-old'),
        await isGoing(client, 'shrink-below'),
      ]).toEqual([true, true]),
    );

    await editPaas(client, 'shrink', { namespaces: { dev: null } });
    await eventually(async () =>
      expect((await api.details('shop-dev', 'shrink')).attention).toMatchObject(
        [{ level: 'broken', detail: expect.stringContaining('is protected') }],
      ),
    );
    expect(await isGoing(client, 'shrink-dev')).toBe(false);
  });

  it('a project needs its name and an approver', async () => {
    await made('gone');
    const input = { action: 'delete', project: 'gone' };
    expect(fieldsOf(await api.send('shop-dev', input))).toEqual(['confirm']);
    expect((await approved({ ...input, confirm: ['gone'] })).state).toBe(
      'applied',
    );
    await eventually(async () =>
      expect(await isGoing(client, 'gone-dev')).toBe(true),
    );
  });
});

describe('the project page', () => {
  const attentionOf = async (user, name) =>
    (await api.details(user, name)).attention.map(
      ({ level, title, detail }) => `${level}: ${title}. ${detail}`,
    );

  it('shows a full namespace, what the others hold, and the pods that are refused', async () => {
    await made('full', { namespaces: { dev: {}, prod: {} } });
    const limits = { cpu: '250m' };
    await install(client, [
      app('full-dev', 'web', { replicas: 9, resources: { limits } }),
    ]);
    await eventually(async () => {
      const { budgets } = await api.details('shop-dev', 'full');
      const cpuOf = ({ used, allowed, obtainable, heldByOthers }) =>
        [used, allowed, obtainable, heldByOthers].map(
          each => each['limits.cpu'],
        );
      expect(budgets[0].namespaces.map(cpuOf)).toEqual([
        ['1750m', '1750m', '0', '250m'],
        ['0', '250m', '0', '1750m'],
      ]);
      expect(await attentionOf('shop-dev', 'full')).toEqual(
        expect.arrayContaining([
          expect.stringMatching(
            /^broken: The quota refuses pods of Deployment full-dev\/web. It lacks 2 of its pods. Each needs 0.25 of limits.cpu, and the namespace has room for 0\./,
          ),
          expect.stringMatching(
            /^warning: The namespace full-dev is full.* 1.75 of the 1.75 .* hold 0.25 of the project's 2\./,
          ),
        ]),
      );
    });
  });

  const workload = (kind, namespace, name, spec, pod) => ({
    apiVersion: 'apps/v1',
    kind,
    metadata: { namespace, name },
    spec: {
      selector: { matchLabels: { name } },
      template: {
        metadata: { labels: { name } },
        spec: { containers: [{ name, image: 'a:1' }], ...pod },
      },
      ...spec,
    },
  });
  const refusalsIn = async name =>
    (await attentionOf('shop-dev', name)).filter(note =>
      note.includes('refuses'),
    );

  it("counts a pod's overhead, and those of its claims that do not exist", async () => {
    await made('costs', {
      quota: { 'limits.cpu': '2', 'requests.storage': '4Gi' },
    });
    const claim = name => ({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { namespace: 'costs-dev', name },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '3Gi' } },
      },
    });
    await install(client, [
      {
        apiVersion: 'node.k8s.io/v1',
        kind: 'RuntimeClass',
        metadata: { name: 'heavy' },
        handler: 'kata',
        overhead: { podFixed: { cpu: '3' } },
      },
      claim('data-waits-0'),
    ]);
    const stateful = { volumeClaimTemplates: [claim('data')] };
    await install(client, [
      workload(
        'Deployment',
        'costs-dev',
        'vm',
        {},
        { runtimeClassName: 'heavy' },
      ),
      workload('StatefulSet', 'costs-dev', 'db', stateful),
      // Its pod is refused for another reason, and its claim is paid for.
      workload('StatefulSet', 'costs-dev', 'waits', stateful, {
        serviceAccountName: 'absent',
      }),
    ]);
    await eventually(async () =>
      expect(await refusalsIn('costs')).toEqual([
        expect.stringMatching(/Deployment costs-dev\/vm.* 3.25 of limits.cpu/),
        expect.stringMatching(
          /StatefulSet costs-dev\/db.* 3Gi of requests.storage.* room for 1Gi/,
        ),
      ]),
    );
  });

  it('shows what a shared pool has left, and the pods that it refuses', async () => {
    const cores = { 'limits.cpu': '1' };
    const quotas = { clusterwide: true, defaults: cores, max: cores };
    await client.patch(
      { ...PAAS_CONFIG, name: 'paas-config' },
      { type: 'merge', body: { spec: { capabilities: { ci: { quotas } } } } },
    );
    for (const name of ['eager', 'tardy'])
      await eventually(() => made(name, { capabilities: { ci: {} } }));
    const deploy = (namespace, replicas) =>
      install(client, [workload('Deployment', namespace, 'run', { replicas })]);
    const poolOf = async name =>
      (await api.details('shop-dev', name)).budgets.find(({ pooled }) => pooled)
        .namespaces[0];
    await deploy('eager-ci', 2);
    await eventually(async () => {
      expect((await poolOf('tardy')).heldByOthers).toEqual({
        'limits.cpu': '500m',
      });
      expect((await poolOf('eager')).used).toEqual({ 'limits.cpu': '500m' });
      expect(await attentionOf('shop-dev', 'eager')).toEqual([]);
    });
    await deploy('tardy-ci', 4);
    await eventually(async () =>
      expect(await attentionOf('shop-dev', 'tardy')).toEqual([
        expect.stringMatching(
          /^broken: .* tardy-ci\/run. It lacks 2 .* larger pool/,
        ),
        expect.stringMatching(
          /^warning: The shared pool paas-ci is used up.* of 1, tardy-ci uses 0.5 and other projects hold 0.5\./,
        ),
      ]),
    );
  });

  it('has nested namespaces under Members, and tells those who may see it of a PaasNS that is not ready', async () => {
    await made('nest', {
      groups: {
        team: { query: 'shop-team' },
        guests: { query: 'billing-team' },
      },
      namespaces: { dev: {}, prod: { groups: ['team'] } },
      capabilities: { argocd: {} },
    });
    await install(client, [
      paasNs('nest-prod', 'open', {}),
      paasNs('nest-prod', 'shut', { groups: ['team'] }),
    ]);
    await eventually(async () => {
      const { members } = await api.details('shop-dev', 'nest');
      const { items } = await client.list(KIND.RoleBinding, {
        labelSelector: 'cpet.belastingdienst.nl/managed-by-paas=nest',
      });
      expect(items).toHaveLength(5);
      for (const { subjects, namespaces } of members)
        expect(namespaces.toSorted()).toEqual(
          items
            .filter(binding =>
              binding.subjects.some(({ name }) => name === subjects[0].name),
            )
            .map(({ metadata }) => metadata.namespace),
        );
      expect(members.find(({ key }) => key === 'guests').namespaces).toEqual([
        'nest-dev',
        'nest-argocd',
        'nest-open',
      ]);
      expect(await attentionOf('shop-dev', 'nest')).toEqual([]);
    });

    await client.patch(
      { ...PAAS_NS, namespace: 'nest-prod', name: 'shut' },
      { type: 'merge', body: { spec: { groups: ['taem'] } } },
    );
    await eventually(async () =>
      expect(await attentionOf('shop-dev', 'nest')).toEqual([
        expect.stringMatching(
          /^broken: PaasNS nest-prod\/shut is not ready.*"taem"/,
        ),
      ]),
    );
    expect(await attentionOf('billing-dev', 'nest')).toEqual([]);
  });

  it('mentions a namespace that a PaasConfig would remove', async () => {
    const ref = { ...PAAS_CONFIG, name: 'paas-config' };
    const { quotas } = (await client.get(ref)).spec.capabilities.argocd;
    const setDefaults = defaults =>
      client.patch(ref, {
        type: 'merge',
        body: { spec: { capabilities: { argocd: { quotas: { defaults } } } } },
      });
    await setDefaults(null);
    await eventually(async () =>
      expect(await attentionOf('shop-dev', 'shop')).toEqual([
        expect.stringMatching(/^warning: A namespace is held.*shop-argocd/),
      ]),
    );
    expect(
      (await api.details('shop-dev', 'shop')).members[0].namespaces,
    ).toContain('shop-argocd');
    await setDefaults(quotas.defaults);
    await eventually(async () =>
      expect(await attentionOf('shop-dev', 'shop')).toEqual([]),
    );
  });
});

describe('access', () => {
  const rightsOf = async (user, name) =>
    (
      await get(user, `${PROJECTS}/${name}/access/${name}-dev`).expect(200)
    ).body.rights
      .filter(({ allowed }) => allowed)
      .map(({ title }) => title);

  it('shows a project to members and approvers, and lets only its owner ask for changes', async () => {
    const seenBy = async user =>
      (await get(user, PROJECTS).expect(200)).body.items.map(
        ({ name }) => name,
      );
    expect(await seenBy('shop-viewer')).toEqual(['shop']);
    expect(await seenBy('stranger')).toEqual([]);
    expect(await seenBy()).toEqual(await seenBy('platform-admin'));
    for (const path of [
      '',
      '/access/shop-dev',
      '/contents?namespaces=shop-dev',
    ])
      for (const user of ['billing-dev', undefined])
        await get(user, `${PROJECTS}/shop${path}`).expect(403);
    await get('billing-dev', `${REQUESTS}?project=shop`).expect(403);
    await get(undefined, `${REQUESTS}?project=shop`).expect(403);
    await get('shop-dev', '/clusters/local/inventory').expect(403);

    const input = await api.changeOf('shop', { quota: { 'limits.cpu': '9' } });
    for (const user of [
      'shop-viewer',
      'billing-dev',
      'platform-admin',
      undefined,
    ])
      await api.send(user, input).expect(403);
    expect((await api.details('shop-viewer', 'shop')).change).toEqual({
      allowed: false,
      reason: 'Only the owner group, shop-team, requests changes',
    });
    await api.send('shop-dev', { ...input, basedOn: 'older' }).expect(409);
    const { body } = await api.send('shop-dev', input).expect(201);
    expect((await api.read(body, 'shop-viewer')).abilities).toMatchObject({
      decide: { allowed: false },
      withdraw: { allowed: false },
      resend: { allowed: false },
    });
    await api.withdraw(body, 'shop-viewer').expect(403);
    expect(
      (await get('billing-dev', `${REQUESTS}?search=shop`)).body.total,
    ).toBe(0);
  });

  it('names the identity and the binding', async () => {
    const { body } = await get('shop-dev', `${PROJECTS}/shop/access/shop-dev`);
    expect(body.identity).toEqual({ user: 'shop-dev', groups: ['shop-team'] });
    expect(body.rights).toContainEqual({
      title: 'Deploy',
      allowed: true,
      reason: expect.stringMatching(
        /RoleBinding "paas-admin.* Group "shop-team"/,
      ),
    });
    expect(await rightsOf('shop-viewer', 'shop')).toEqual([
      'See workloads',
      'See applications',
      'Read logs',
    ]);
  });

  it('ends when a listed user or a group is removed', async () => {
    const team = { query: 'shop-team' };
    await made('guests', {
      groups: {
        team,
        people: { users: ['ada'] },
        ldap: { query: 'CN=billing-team,OU=teams' },
      },
    });
    for (const user of ['ada', 'billing-dev'])
      expect(await rightsOf(user, 'guests')).toContain('Deploy');
    await approved(await api.changeOf('guests', { groups: { team } }));
    for (const user of ['ada', 'billing-dev'])
      await get(user, `${PROJECTS}/guests`).expect(403);
    await paasIsReady(client, 'guests');
    for (const user of ['ada', 'billing-dev'])
      await get(user, '/proxy/api/v1/namespaces/guests-dev/secrets').expect(
        403,
      );
  });
});

it('tells the catalog who calls whom', async () => {
  await install(client, [
    app('shop-dev', 'web', {
      ingresses: ['shop.example.com'],
      accessPolicy: {
        outbound: {
          rules: [
            { application: 'api', namespace: 'billing-dev' },
            { application: 'none' },
          ],
        },
      },
    }),
    app('billing-dev', 'api'),
  ]);
  await eventually(async () =>
    expect(
      (await get(undefined, '/clusters/local/inventory')).body.applications,
    ).toContainEqual(
      expect.objectContaining({
        namespace: 'shop-dev',
        project: 'shop',
        owner: 'group:default/shop-team',
        urls: ['https://shop.example.com'],
        calls: [{ name: 'api', namespace: 'billing-dev' }],
      }),
    ),
  );
});
