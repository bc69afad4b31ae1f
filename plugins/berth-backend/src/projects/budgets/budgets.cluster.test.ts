import { mockServices } from '@backstage/backend-test-utils';
import { refOf, sleep, WatchCache } from '@berth/kube';
import {
  eventually,
  install,
  onLoopback,
  reconcileAgain,
  startFaultProxy,
} from '@berth/local-cluster';
import { PAAS, parseQuantity } from '@berth/manifests';
import { prepareAdmission } from '../../__testUtils__/admission';
import {
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import {
  editPaas,
  KIND,
  namesOf,
  paas,
  PAAS_ONLY,
  paasConfig,
} from '../../__testUtils__/paasFixtures';
import { writesOfNewPaasBackend } from '../../__testUtils__/writesOfNewPaasBackend';
import { WebhookServer } from '../../platform/admission/WebhookServer';

let cluster;
let client;
let proxy;
let backend;
let cache;
/** By budget, the most CPU that its enforced limits ever added up to, in millicores. */
const peaks = new Map();
/** Each time that the enforced limits of any resource added up to more than a budget in `fixedBudgets`. */
const excesses = [];
const fixedBudgets = new Map();

const millis = quantity => Number(parseQuantity(quantity ?? 0) / 1_000_000n);

beforeAll(async () => {
  const pooled = {
    quotas: {
      clusterwide: true,
      defaults: { 'limits.cpu': '2' },
      max: { 'limits.cpu': '3' },
    },
  };
  cluster = await startBerthCluster({
    objects: [paasConfig({ capabilities: { ci: pooled } })],
  });
  client = cluster.client;
  proxy = await startFaultProxy(cluster);
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: PAAS_ONLY,
  });
  cache = new WatchCache({ client, logger: console });
  const quotas = await cache.informer(KIND.ResourceQuota).synced();
  quotas.onChange(({ after }) => {
    const keyOf = quota => quota?.metadata.labels['berth.dev/budget'];
    const key = keyOf(after);
    const sumOf = resource =>
      quotas
        .list()
        .filter(quota => keyOf(quota) === key)
        .reduce(
          (total, { status }) => total + millis(status?.hard?.[resource]),
          0,
        );
    peaks.set(key, Math.max(sumOf('limits.cpu'), peaks.get(key) ?? 0));
    for (const [resource, amount] of Object.entries(
      fixedBudgets.get(key) ?? {},
    ))
      if (sumOf(resource) > millis(amount)) excesses.push([key, resource]);
  });
});
afterAll(async () => {
  await backend?.stop();
  await cache.stop();
  proxy.stop();
  await cluster.stop();
});

const podSpec = cpu => ({
  containers: [
    { name: 'main', image: 'example.com/app', resources: { limits: { cpu } } },
  ],
});
const deployment = (namespace, cpu, replicas = 1) => ({
  ...KIND.Deployment,
  metadata: { name: 'app', namespace },
  spec: {
    replicas,
    selector: { matchLabels: { app: 'app' } },
    template: { metadata: { labels: { app: 'app' } }, spec: podSpec(cpu) },
  },
});
const core = (kind, rest) => ({ apiVersion: 'v1', kind, ...rest });
const claim = (storage, more) =>
  core('PersistentVolumeClaim', {
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage } },
      ...more,
    },
  });
const quotaOf = namespace =>
  client.get({ ...KIND.ResourceQuota, namespace, name: 'paas' });
const podWebhook = (type, port, path, selector) =>
  onLoopback(
    {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: `${type}WebhookConfiguration`,
      metadata: { name: 'pods' },
      webhooks: [
        {
          name: 'pods.example.com',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: { path } },
          rules: [
            {
              apiGroups: [''],
              apiVersions: ['v1'],
              resources: ['pods'],
              operations: ['CREATE'],
            },
          ],
          ...selector,
        },
      ],
    },
    { port, ca: cluster.ca },
  );
const podsIn = async (...namespaces) =>
  (
    await Promise.all(namespaces.map(name => namesOf(client, KIND.Pod, name)))
  ).flat().length;
const hasPods = (count, ...namespaces) =>
  eventually(async () => expect(await podsIn(...namespaces)).toBe(count));
const statusOf = async name => (await client.get({ ...PAAS, name })).status;

async function start(name, cpu) {
  await install(client, [
    paas(name, { quota: { 'limits.cpu': cpu }, namespaces: { a: {}, b: {} } }),
  ]);
  await paasIsReady(client, name);
}

it('lends nearly all of the budget for one large pod, and then to the other namespace', async () => {
  await start('lend', '10');
  await install(client, [deployment('lend-a', '9')]);
  await hasPods(1, 'lend-a');
  await eventually(async () =>
    expect((await statusOf('lend')).budgets).toMatchObject([
      {
        allowed: { 'limits.cpu': '10' },
        used: { 'limits.cpu': '9' },
        namespaces: [
          { name: 'lend-a', used: { 'limits.cpu': '9' } },
          { name: 'lend-b', used: { 'limits.cpu': '0' } },
        ],
      },
    ]),
  );
  const bare = await client.create({
    ...KIND.Pod,
    metadata: { name: 'bare', namespace: 'lend-b' },
    spec: podSpec(undefined),
  });
  expect(bare.spec.containers[0].resources.limits.cpu).toBe('250m');

  await install(client, [
    deployment('lend-b', '9'),
    deployment('lend-a', '9', 0),
  ]);
  await hasPods(2, 'lend-b');
  expect(peaks.get('lend')).toBe(10_000);
});

it('holds the budget when two namespaces race for the last CPU', async () => {
  const names = ['race1', 'race2', 'race3', 'race4'];
  await Promise.all(
    names.map(async (name, at) => {
      await start(name, '3');
      await install(client, [deployment(`${name}-a`, '1', 3)]);
      await sleep(40 * at);
      await install(client, [deployment(`${name}-b`, '1', 3)]);
      await hasPods(3, `${name}-a`, `${name}-b`);
    }),
  );
  // The ReplicaSets go on asking for the pods that do not fit.
  await sleep(3_000);
  for (const name of names) {
    expect(await podsIn(`${name}-a`, `${name}-b`)).toBe(3);
    expect(peaks.get(name)).toBeLessThanOrEqual(3_000);
  }
});

it('evicts nothing when the budget falls below its use, and says so until it is raised', async () => {
  await start('cut', '4');
  await install(client, [deployment('cut-a', '1', 3)]);
  await hasPods(3, 'cut-a');
  await editPaas(client, 'cut', { quota: { 'limits.cpu': '2' } });
  const overQuota = async () =>
    (await statusOf('cut')).conditions.find(({ type }) => type === 'OverQuota');
  await eventually(async () => {
    expect(await overQuota()).toMatchObject({
      status: 'True',
      reason: 'BudgetExceeded',
    });
    expect(
      (await statusOf('cut')).budgets[0].namespaces.map(
        ({ allowed }) => allowed['limits.cpu'],
      ),
    ).toEqual(['2', '0']);
  });
  expect(await podsIn('cut-a')).toBe(3);
  await editPaas(client, 'cut', { quota: { 'limits.cpu': '4' } });
  await eventually(async () => expect(await overQuota()).toBeUndefined());
});

it('reads demand from Jobs, and from the claims of StatefulSets', async () => {
  const quota = { 'limits.cpu': '10', 'requests.storage': '100Gi' };
  await install(client, [
    paas('kinds', { quota, namespaces: { a: {}, b: {}, c: {} } }),
  ]);
  await paasIsReady(client, 'kinds');
  const stateful = { ...deployment('kinds-b', '4'), kind: 'StatefulSet' };
  stateful.spec.volumeClaimTemplates = [
    {
      metadata: { name: 'data' },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '80Gi' } },
      },
    },
  ];
  const template = { spec: { ...podSpec('5'), restartPolicy: 'Never' } };
  await install(client, [
    stateful,
    {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name: 'job', namespace: 'kinds-a' },
      spec: { template },
    },
  ]);
  await hasPods(2, 'kinds-a', 'kinds-b');
  expect(peaks.get('kinds')).toBe(10_000);
});

it('keeps the enforced limits within the budget while bare pods come and go and the budget moves', async () => {
  await start('churn', '4');
  const until = performance.now() + 8_000;
  const admitted = [];
  const churn = async namespace => {
    for (let index = 0; performance.now() < until; index++) {
      const metadata = { name: `pod-${index}`, namespace };
      await client
        .create({ ...KIND.Pod, metadata, spec: podSpec('300m') })
        .then(
          pod => admitted.push(pod),
          () => {},
        );
      await client.delete(
        {
          ...KIND.Pod,
          namespace,
          name: `pod-${index - (index % 40 < 20 ? 15 : 1)}`,
        },
        { gracePeriodSeconds: 0 },
      );
      await sleep(50);
    }
  };
  await Promise.all(['churn-a', 'churn-b'].map(churn));
  expect([admitted.length > 10, peaks.get('churn')]).toEqual([true, 4_000]);
});

describe('with pods that cost more than their template says', () => {
  let injector;
  let listener;
  beforeAll(async () => {
    listener = await prepareAdmission(cluster);
    injector = new WebhookServer({ ...listener.settings, logger: console });
    const sidecar = { ...podSpec('2').containers[0], name: 'proxy' };
    const patch = [{ op: 'add', path: '/spec/containers/-', value: sidecar }];
    injector.handle('/inject', async () => ({
      allowed: true,
      patchType: 'JSONPatch',
      patch: btoa(JSON.stringify(patch)),
    }));
    await injector.start();
    await install(client, [
      podWebhook('Mutating', listener.port, '/inject', {
        objectSelector: { matchLabels: { inject: 'true' } },
      }),
      {
        apiVersion: 'node.k8s.io/v1',
        kind: 'RuntimeClass',
        metadata: { name: 'sandboxed' },
        handler: 'kata',
        overhead: { podFixed: { cpu: '1500m' } },
      },
    ]);
  });
  afterAll(async () => {
    await injector.stop();
    listener.remove();
  });

  it.each([
    ['meshed', 'Deployment', 1, { inject: 'true' }, undefined],
    ['stateful', 'StatefulSet', 2, { inject: 'true' }, undefined],
    ['overhead', 'Deployment', 2, {}, 'sandboxed'],
  ])(
    'starts those of %s, without admission',
    async (name, kind, replicas, labels, runtimeClassName) => {
      await start(name, String(3 * replicas));
      const workload = { ...deployment(`${name}-a`, '250m', replicas), kind };
      const { template } = workload.spec;
      Object.assign(template.metadata.labels, labels);
      Object.assign(template.spec, { runtimeClassName });
      if (kind === 'StatefulSet') {
        template.spec.containers[0].volumeMounts = [
          { name: 'data', mountPath: '/data' },
        ];
        Object.assign(workload.spec, {
          podManagementPolicy: 'Parallel',
          volumeClaimTemplates: [
            { metadata: { name: 'data' }, spec: claim('1Gi').spec },
          ],
        });
      }
      await install(client, [workload]);
      await hasPods(replicas, `${name}-a`);
      const { status } = await quotaOf(`${name}-a`);
      expect(millis(status.used['limits.cpu'])).toBe(
        replicas * (runtimeClassName ? 1_750 : 2_250),
      );
      expect(peaks.get(name)).toBe(3_000 * replicas);
    },
  );
});

it('shares a pool between Paases', async () => {
  await install(
    client,
    ['p1', 'p2'].map(name => paas(name, { capabilities: { ci: {} } })),
  );
  for (const name of ['p1', 'p2']) await paasIsReady(client, name);
  await install(client, [deployment('p2-ci', '2700m')]);
  await hasPods(1, 'p2-ci');
  expect(peaks.get('pool_ci')).toBeLessThanOrEqual(3_000);
});

it('gives nobody a role in a namespace before its quota is enforced', async () => {
  proxy.fault = ({ method, path }) =>
    method === 'POST' && path.endsWith('/slow-dev/resourcequotas')
      ? { status: 500 }
      : undefined;
  await install(client, [paas('slow')]);
  await readyIs(
    client,
    { ...PAAS, name: 'slow' },
    {
      status: 'Unknown',
      message: expect.stringContaining('quota of slow-dev'),
    },
  );
  expect(await namesOf(client, KIND.RoleBinding, 'slow-dev')).toEqual([]);
  proxy.fault = undefined;
  await paasIsReady(client, 'slow');
  expect(await namesOf(client, KIND.RoleBinding, 'slow-dev')).toEqual([
    'paas-admin',
  ]);
});

it('does not raise the budget for a Paas that is invalid', async () => {
  await start('greedy', '2');
  await editPaas(client, 'greedy', {
    quota: { 'limits.cpu': '50', cpus: '1' },
  });
  await readyIs(client, { ...PAAS, name: 'greedy' }, { status: 'False' });
  await reconcileAgain(client, paas('greedy'));
  await backend.rests();
  expect(peaks.get('greedy')).toBe(2_000);
});

it('goes on reporting the budget that holds for a Paas that is invalid', async () => {
  const ref = { ...PAAS, name: 'faulty' };
  const budgets = async () => (await client.get(ref)).status.budgets;
  await start('faulty', '2');
  const namespaces = (await budgets())[0].namespaces.map(({ name }) => ({
    name,
  }));
  await editPaas(client, 'faulty', {
    quota: { 'limits.cpu': '50', cpus: '1' },
    namespaces: { more: {} },
  });
  await readyIs(client, ref, { status: 'False' });
  expect(await budgets()).toMatchObject([
    {
      name: 'faulty',
      allowed: { 'limits.cpu': '2' },
      used: { 'limits.cpu': '0' },
      namespaces,
    },
  ]);
});

it('writes nothing once all is in place, also after a restart', async () => {
  await backend.rests();
  await backend.stop();
  backend = undefined;
  expect(await writesOfNewPaasBackend(cluster)).toEqual([]);
});

describe('with admission, served by a replica that does not lead', () => {
  const SECRET = 'the-launch-codes';
  const logger = mockServices.logger.mock();
  logger.child.mockReturnValue(logger);
  const service = (type, ports = [80], more = {}) =>
    core('Service', {
      spec: {
        type,
        ports: ports.map(port => ({ name: `p${port}`, port })),
        ...more,
      },
    });
  const podWith = resources =>
    core('Pod', {
      spec: { containers: [{ ...podSpec().containers[0], resources }] },
    });
  const secret = core('Secret', { stringData: { key: SECRET } });
  const named = (object, namespace, name = 'thing') => ({
    ...object,
    metadata: { namespace, name },
  });
  /** A retry is allowed for, since the machine may be too slow to move a limit while the request waits. */
  const succeeds = attempt => eventually(attempt, 15_000);
  const create = (...args) => succeeds(() => client.create(named(...args)));
  const asksOf = async namespace =>
    Object.keys((await quotaOf(namespace)).metadata.annotations ?? {});
  let admissions;
  let follower;

  async function whileRepeating(attempt, work) {
    let isOver = false;
    const repeat = async () => {
      for (let index = 0; !isOver; index++) {
        await attempt(index).catch(() => {});
        await sleep(100);
      }
    };
    await Promise.all([repeat(), work().finally(() => (isOver = true))]);
  }

  async function startWith(name, quota) {
    fixedBudgets.set(name, quota);
    await install(client, [
      paas(name, { quota, namespaces: { a: {}, b: {} } }),
    ]);
    await paasIsReady(client, name);
    return [`${name}-a`, `${name}-b`];
  }

  beforeAll(async () => {
    await backend?.stop();
    admissions = [
      await prepareAdmission(cluster),
      await prepareAdmission(cluster),
    ];
    const replica = ({ settings: admission }) =>
      startBackend({
        clusters: [{ ...cluster.details, url: proxy.url }],
        berth: {
          clusters: { local: { ...PAAS_ONLY.clusters.local, admission } },
        },
        features: [logger.factory],
      });
    backend = await replica(admissions[0]);
    await start('leader', '1');
    follower = await replica(admissions[1]);
    await admissions[1].register();
  });
  afterAll(async () => {
    await follower?.stop();
    for (const admission of admissions) admission.remove();
  });

  const devices = {
    apiVersion: 'resource.k8s.io/v1',
    kind: 'ResourceClaim',
    spec: {
      devices: {
        requests: [
          { name: 'gpu', exactly: { deviceClassName: 'gpu', count: 4 } },
        ],
      },
    },
  };
  const WHOLE_BUDGETS = [
    ['balancer', { 'services.loadbalancers': '1' }, service('LoadBalancer')],
    ['ports', { 'services.nodeports': '3' }, service('NodePort', [1, 2, 3])],
    ['volume', { 'requests.storage': '10Gi' }, claim('10Gi')],
    [
      'class',
      { 'fast.storageclass.storage.k8s.io/requests.storage': '7G' },
      claim('7G', { storageClassName: 'fast' }),
    ],
    [
      'bare',
      { 'limits.cpu': '4', pods: '1' },
      podWith({ limits: { cpu: '4' } }),
    ],
    [
      'extended',
      { 'requests.example.com/gpu': '2' },
      podWith({ limits: { 'example.com/gpu': '2' } }),
    ],
    ['secret', { secrets: '1' }, secret],
    // Each namespace has kube-root-ca.crt.
    ['config', { configmaps: '3' }, core('ConfigMap')],
    ['counted', { 'count/deployments.apps': '1' }, deployment('', '1', 0)],
    ['devices', { 'gpu.deviceclass.resource.k8s.io/devices': '4' }, devices],
  ];

  it('lets either namespace have one object that takes the whole budget, and not both', async () => {
    const outcomes = await Promise.all(
      WHOLE_BUDGETS.map(async ([name, quota, object]) => {
        const [a, b] = await startWith(name, quota);
        await client.delete(refOf(await create(object, a)), {
          gracePeriodSeconds: 0,
        });
        await create(object, b);
        return client.create(named(object, a)).then(
          () => name,
          error => /exceeded quota/.exec(error.message)?.[0],
        );
      }),
    );
    expect([new Set(outcomes), excesses]).toEqual([
      new Set(['exceeded quota']),
      [],
    ]);
  });

  it('makes room for an update that grows an object', async () => {
    const [a] = await startWith('grow', {
      'services.loadbalancers': '1',
      'requests.storage': '10Gi',
      'limits.cpu': '4',
    });
    const grow = (object, spec, options) =>
      succeeds(() =>
        client.patch(
          refOf(object),
          { type: 'strategic', body: { spec } },
          options,
        ),
      );
    await install(client, [
      {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: 'elastic' },
        provisioner: 'example.com/none',
        allowVolumeExpansion: true,
      },
      core('PersistentVolume', {
        metadata: { name: 'disk' },
        spec: {
          accessModes: ['ReadWriteOnce'],
          capacity: { storage: '1Gi' },
          storageClassName: 'elastic',
          csi: { driver: 'example.com', volumeHandle: 'disk' },
        },
      }),
    ]);
    const volume = await create(
      claim('1Gi', { storageClassName: 'elastic' }),
      a,
    );
    await grow(await create(service('ClusterIP'), a), { type: 'LoadBalancer' });
    // The simulated node cannot resize a pod, so this one stays off it.
    const pod = podWith({ requests: { cpu: '1m' }, limits: { cpu: '1' } });
    pod.spec.schedulingGates = [{ name: 'example.com/held' }];
    await grow(
      await create(pod, a),
      { containers: [{ name: 'main', resources: { limits: { cpu: '4' } } }] },
      { subresource: 'resize' },
    );
    await grow(volume, { resources: { requests: { storage: '10Gi' } } });
    expect((await quotaOf(a)).status.hard).toMatchObject(
      fixedBudgets.get('grow'),
    );
    expect(excesses).toEqual([]);
  });

  it('admits exactly what fits when both namespaces ask at once', async () => {
    const namespaces = await startWith('rush', { 'requests.storage': '10Gi' });
    let left = namespaces.flatMap(namespace =>
      [1, 2, 3, 4].map(index => named(claim('3Gi'), namespace, `c${index}`)),
    );
    const attempt = async () => {
      const results = await Promise.allSettled(
        left.map(object => client.create(object)),
      );
      left = left.filter((_, at) => results[at].status === 'rejected');
      return 8 - left.length;
    };
    await succeeds(async () => expect(await attempt()).toBeGreaterThan(2));
    expect([await attempt(), excesses]).toEqual([3, []]);
  });

  it('writes nothing for a dry run, or for an object that exceeds the budget', async () => {
    const [a] = await startWith('dry', { 'requests.storage': '10Gi' });
    const before = await quotaOf(a);
    await expect(
      client.create(named(claim('9Gi'), a), { dryRun: true }),
    ).rejects.toThrow('exceeded quota');
    await expect(client.create(named(claim('11Gi'), a))).rejects.toThrow(
      'exceeded quota',
    );
    await reconcileAgain(client, paas('dry'));
    expect(await quotaOf(a)).toEqual(before);
  });

  it('serves a namespace while another keeps asking for objects that never come', async () => {
    const [a, b] = await startWith('nag', { 'limits.cpu': '10' });
    const stuck = deployment(a, '1', 1_000);
    stuck.spec.template.spec.serviceAccountName = 'missing';
    await install(client, [
      podWebhook('Validating', admissions[0].port, '/no-such-webhook', {
        namespaceSelector: {
          matchLabels: { 'kubernetes.io/metadata.name': a },
        },
      }),
      stuck,
    ]);
    const large = podWith({ limits: { cpu: '10' } });
    await eventually(() =>
      expect(client.create(named(large, a), { dryRun: true })).rejects.toThrow(
        'pods.example.com',
      ),
    );
    await whileRepeating(
      index => client.create(named(large, a, `pod-${index}`)),
      async () => {
        await eventually(async () =>
          expect((await quotaOf(a)).status.hard['limits.cpu']).toBe('10'),
        );
        await eventually(() =>
          client.create(named(podWith({ limits: { cpu: '8' } }), b)),
        );
      },
    );
    expect([await podsIn(a), await podsIn(b), excesses]).toEqual([0, 1, []]);
  });

  it('frees what Kubernetes charged for a create that failed, when another namespace needs it', async () => {
    const [a, b] = await startWith('twice', { 'requests.storage': '10Gi' });
    await create(claim('2Gi'), a);
    await expect(client.create(named(claim('2Gi'), a))).rejects.toThrow(
      'already exists',
    );
    expect((await quotaOf(a)).status.used['requests.storage']).toBe('4Gi');
    await create(claim('8Gi'), b);
    expect(excesses).toEqual([]);
  });

  it('serves a namespace while another keeps creating what it has already', async () => {
    const [a, b] = await startWith('again', { 'requests.storage': '10Gi' });
    await create(claim('2Gi'), a);
    await whileRepeating(
      () => client.create(named(claim('2Gi'), a)),
      async () => {
        await eventually(async () =>
          expect(
            millis((await quotaOf(a)).status.used['requests.storage']),
          ).toBeGreaterThan(millis('5Gi')),
        );
        await eventually(() => client.create(named(claim('5Gi'), b)));
      },
    );
    await eventually(async () => expect(await asksOf(b)).toEqual([]));
    expect(excesses).toEqual([]);
  });

  it('fills the budget and keeps the limits within it, when both namespaces create objects as fast as they can', async () => {
    const stored = await Promise.all(
      ['flood1', 'flood2', 'flood3'].map(async name => {
        const namespaces = await startWith(name, { secrets: '30' });
        const until = performance.now() + 8_000;
        let created = 0;
        const count = () => created++;
        const goesOn = () => performance.now() < until || created < 30;
        const flood = async (namespace, at) => {
          await sleep(1_500 * at);
          for (let index = 0; goesOn(); index++)
            await client
              .create(named(secret, namespace, `s${index}`))
              .then(count, () => sleep(200));
        };
        await Promise.all(namespaces.map(flood));
        const names = await Promise.all(
          namespaces.map(each => namesOf(client, KIND.Secret, each)),
        );
        return names.flat().length;
      }),
    );
    expect(excesses).toEqual([]);
    // Kubernetes' count after an edit of a quota can miss the one create that each namespace has under way.
    for (const count of stored) expect([30, 31, 32]).toContain(count);
  });

  it('starts a waiting pod that needs the whole budget once that is free', async () => {
    const [a, b] = await startWith('whole', { 'limits.cpu': '2' });
    const first = await create(podWith({ limits: { cpu: '2' } }), a);
    await install(client, [deployment(b, '2')]);
    await eventually(async () =>
      expect(
        (await client.get(refOf(deployment(b)))).status.conditions,
      ).toContainEqual(expect.objectContaining({ type: 'ReplicaFailure' })),
    );
    await client.delete(refOf(first), { gracePeriodSeconds: 0 });
    await hasPods(1, b);
    expect(excesses).toEqual([]);
  });

  it('logs that it could not ask, but nothing of the Secret', async () => {
    const [a] = await startWith('quiet', { secrets: '1' });
    proxy.fault = ({ method, path }) =>
      method === 'PATCH' && path.includes('/quiet-a/resourcequotas/')
        ? { status: 500 }
        : undefined;
    await expect(client.create(named(secret, a))).rejects.toThrow(
      'exceeded quota',
    );
    proxy.fault = undefined;
    const logged = JSON.stringify(
      ['debug', 'info', 'warn', 'error'].map(level => logger[level].mock.calls),
    );
    expect(logged).toContain('Cannot make room in the quota of quiet-a');
    expect(logged).not.toMatch(
      new RegExp(`${SECRET}|${btoa(SECRET).slice(0, 16)}`),
    );
  });

  it('moves the budget after the leader has gone, and blocks nothing while Berth is down', async () => {
    const [a, b] = await startWith('down', {
      'requests.storage': '10Gi',
      secrets: '4',
    });
    await backend.stop();
    backend = undefined;
    await create(claim('7Gi'), a);
    await follower.stop();
    follower = undefined;
    for (const object of [
      named(claim('1Gi'), b),
      named(secret, b),
      named(secret, 'default'),
    ])
      await expect(client.create(object)).resolves.toBeDefined();
    expect(excesses).toEqual([]);
  });
});
