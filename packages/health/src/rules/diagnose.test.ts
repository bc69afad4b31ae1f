import {
  custom,
  deployment,
  diagnosesOf,
  event,
  ingress,
  looping,
  run,
  said,
  service,
  titles,
} from '../__testUtils__/cases';
import { ago, item, pod } from '../__testUtils__/objects';
import { explainRefusal } from './explainRefusal';

describe('workloads', () => {
  it.each([
    [
      'pods "web-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount]',
      /security context constraint/,
    ],
    [
      'pods "web-x" is forbidden: failed quota: q: must specify limits.cpu for: app',
      /quota q.*limits\.cpu/,
    ],
    [
      'pods "web-x" is forbidden: maximum cpu usage per Container is 1, but limit is 2',
      /maximum cpu/,
    ],
    [
      'Internal error occurred: failed calling webhook "mesh.example": no endpoints',
      /webhook mesh\.example/,
    ],
    [
      'admission webhook "policy" denied the request: no latest',
      /"policy".*no latest/,
    ],
  ])('explains the refusal %s', (message, cause) => {
    expect(explainRefusal(message)).toMatchObject({
      cause: expect.stringMatching(cause),
      evidence: message,
    });
  });

  it('believes a FailedCreate event only while pods are lacking, and none has been made since', () => {
    const events = {
      'statefulsets/db': [event('FailedCreate', 'exceeded quota: q, …')],
    };
    const set = replicas =>
      item('statefulsets', 'db', {
        spec: { replicas: 2 },
        status: { replicas, updatedReplicas: replicas },
      });
    const newer = pod('a', {
      owner: set(1),
      metadata: { creationTimestamp: ago(1) },
    });
    expect(titles([set(1)], { events })).toEqual(['Quota exceeded']);
    expect(titles([set(2)], { events })).toEqual([]);
    expect(titles([set(1), newer], { events })).toEqual([]);
  });

  it('calls a StatefulSet stalled after ten minutes', () => {
    const owner = item('statefulsets', 'db', {
      spec: { replicas: 2 },
      status: { replicas: 2, updatedReplicas: 1 },
    });
    const unreadyFor = seconds =>
      pod('a', {
        owner,
        container: {},
        metadata: { creationTimestamp: ago(seconds) },
      });
    expect(titles([owner, unreadyFor(60)])).toEqual([]);
    expect(titles([owner, unreadyFor(700)])).toEqual(['Rollout stalled']);
  });

  it('tells a crash, and not the stalled rollout or the empty Service that it causes', () => {
    const web = deployment('web', {
      status: { conditions: [{ type: 'Progressing', status: 'False' }] },
    });
    const owner = item('replicasets', 'web-1', { owner: web });
    expect(
      titles([
        web,
        owner,
        service('web'),
        ingress('door', ['web']),
        pod('a', { owner, container: looping() }),
      ]),
    ).toEqual(['Crash loop']);
  });

  it("reports a CronJob's failed run until a later one has ended", () => {
    const owner = item('cronjobs', 'nightly');
    const job = (type, seconds) =>
      item('jobs', type, {
        owner,
        metadata: { creationTimestamp: ago(seconds) },
        status: { conditions: [{ type, status: 'True' }] },
      });
    const failed = job('Failed', 50);
    expect(titles([owner, job('Complete', 90), failed])).toEqual([
      'Job failed',
    ]);
    expect(titles([owner, failed, job('Complete', 10)])).toEqual([]);
    expect(said([failed], { hidden: ['Pod'] })).not.toMatch(/gone/);
  });

  it('lets a Job fail one attempt', () => {
    const after = failed => {
      const owner = item('jobs', 'load', { status: { failed } });
      const container = { state: { terminated: run(1) } };
      return diagnosesOf([
        owner,
        pod('a', { owner, container, status: { phase: 'Failed' } }),
      ])[0].level;
    };
    expect([1, 2].map(after)).toEqual(['warning', 'broken']);
  });

  it.each([
    [0, 'broken'],
    [1, 'warning'],
  ])(
    'judges an attempt alike before and after the Job has counted it, with backoffLimit %s',
    (backoffLimit, level) => {
      const levelAt = ([phase, status]) => {
        const owner = item('jobs', 'load', {
          spec: { backoffLimit, template: {} },
          status,
        });
        const container = { state: { terminated: run(1) } };
        const spec = { restartPolicy: 'Never' };
        return diagnosesOf([
          owner,
          pod('a', { owner, container, spec, status: { phase } }),
        ]).map(each => each.level);
      };
      const moments = [
        ['Running', { active: 1 }],
        ['Failed', { active: 1 }],
        ['Failed', { failed: 1 }],
      ];
      expect(moments.map(levelAt)).toEqual([[level], [level], [level]]);
    },
  );

  it('keeps a Job broken while the pod that restarted too often is deleted', () => {
    const titlesAt = (restartCount, status) => {
      const template = { spec: { restartPolicy: 'OnFailure' } };
      const owner = item('jobs', 'load', {
        spec: { backoffLimit: 2, template },
        status,
      });
      const metadata = { deletionTimestamp: ago(-30) };
      return titles([
        owner,
        pod('a', { owner, metadata, container: { restartCount } }),
      ]);
    };
    const conditions = [{ type: 'FailureTarget', status: 'True' }];
    expect(titlesAt(1, { active: 1 })).toEqual([]);
    expect(titlesAt(2, { active: 1 })).toEqual(['Job failed']);
    expect(titlesAt(1, { conditions })).toEqual(['Job failed']);
  });
});

describe('the way to the pods', () => {
  it('takes no pod of another namespace as an endpoint', () => {
    const metadata = { namespace: 'other', labels: { app: 'web' } };
    expect(titles([service('web'), pod('a', { metadata })])).toEqual([
      'Service has no endpoints',
    ]);
  });

  it('calls nothing missing that it may not see', () => {
    expect(titles([service('web')], { hidden: ['Pod'] })).toEqual([]);
    expect(titles([ingress('door', ['web'])], { hidden: ['Service'] })).toEqual(
      [],
    );
  });

  it.each([
    custom('VirtualService', {
      http: [
        { route: [{ destination: { host: 'cart.shop.svc.cluster.local' } }] },
      ],
    }),
    custom('Route', { to: { name: 'cart' } }),
  ])('names the missing Service of a $object.kind', route => {
    expect(said([route])).toMatch(
      /^broken: .*Service cart, which does not exist/,
    );
  });

  it('leaves alone a route to another namespace or to the outside', () => {
    const to = host => ({ route: [{ destination: { host } }] });
    expect(
      titles([
        custom('VirtualService', {
          http: [to('cart.other.svc'), to('api.example.com')],
        }),
      ]),
    ).toEqual([]);
  });

  it('tells what an OpenShift router holds against a Route', () => {
    const conditions = [
      { type: 'Admitted', status: 'False', reason: 'HostAlreadyClaimed' },
    ];
    const route = custom(
      'Route',
      { to: { name: 'web' } },
      { ingress: [{ routerName: 'default', conditions }] },
    );
    expect(said([route, service('web'), pod('a')])).toMatch(
      /router default.*HostAlreadyClaimed/,
    );
  });
});

describe('a certificate', () => {
  const certificate = (ready, issuing, more) =>
    custom(
      'Certificate',
      { secretName: 'tls', dnsNames: ['shop.example'] },
      {
        conditions: [
          { type: 'Ready', status: ready },
          { type: 'Issuing', ...issuing },
        ],
        ...more,
      },
    );
  const since = seconds => ({
    status: 'True',
    lastTransitionTime: ago(seconds),
  });
  const failed = { status: 'False', message: 'rate limited' };

  it.each([
    ['is being issued', certificate('False', since(30)), /^$/],
    [
      'takes too long',
      certificate('False', since(400)),
      /^broken: .*shop\.example is not issued/,
    ],
    [
      'has failed',
      certificate('False', failed, { lastFailureTime: ago(5) }),
      /^broken: .*rate limited/,
    ],
    [
      'has expired',
      certificate('False', since(1), { notAfter: ago(5) }),
      /^broken: .*has expired/,
    ],
    [
      'is not renewed',
      certificate('True', failed, {
        lastFailureTime: ago(5),
        notAfter: ago(-9000),
      }),
      /^warning: /,
    ],
  ])('that %s is told so', (_name, each, expected) => {
    expect(said([each])).toMatch(expected);
  });

  it('is the cause, and not the Secret that a pod then lacks', () => {
    const waiting = pod('a', {
      container: { state: { waiting: { reason: 'ContainerCreating' } } },
      spec: { volumes: [{ name: 'tls', secret: { secretName: 'tls' } }] },
      status: { phase: 'Pending' },
    });
    const events = {
      'pods/a': [event('FailedMount', 'secret "tls" not found')],
    };
    expect(
      titles([waiting, certificate('False', since(30))], { events }),
    ).toEqual([]);
    expect(
      diagnosesOf([waiting, certificate('False', failed)], { events }),
    ).toMatchObject([{ title: 'Certificate is not issued', pods: [waiting] }]);
  });
});

it('names the claim that a pod waits for, to who may not see claims', () => {
  const message =
    '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.';
  const waiting = pod('a', {
    spec: {
      nodeName: undefined,
      volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'uploads' } }],
    },
    status: {
      phase: 'Pending',
      conditions: [{ type: 'PodScheduled', status: 'False', message }],
    },
  });
  expect(said([waiting], { hidden: ['PersistentVolumeClaim'] })).toMatch(
    /^broken: .*claim uploads/,
  );
});
