import { ago, factsOf, item, pod } from '../__testUtils__/objects';
import { diagnose, suspectsOf } from './diagnose';
import { explainRefusal } from './explainRefusal';

const view = (...args) => {
  const facts = factsOf(...args);
  return { ...facts, diagnoses: diagnose(facts) };
};
const titles = (...args) => view(...args).diagnoses.map(({ title }) => title);
const crashed = { exitCode: 1, finishedAt: ago(5) };
const looping = {
  restartCount: 4,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated: crashed },
};
const event = (reason, message, seconds = 5) => ({
  type: 'Warning',
  reason,
  message,
  involvedObject: {},
  metadata: {},
  lastTimestamp: ago(seconds),
});

describe('pods', () => {
  it.each([
    ['waiting', looping.state, false],
    ['terminated', { terminated: crashed }, false],
    ['running', { running: { startedAt: ago(1) } }, true],
  ])(
    'names a crash loop while the container is %s, with the log of the crash',
    (_name, state, previous) => {
      expect(
        view([pod('a', { container: { ...looping, state } })]).diagnoses,
      ).toMatchObject([
        { title: 'Crash loop', log: { container: 'app', previous } },
      ]);
    },
  );

  it('forgets restarts that are long past', () => {
    const container = {
      ready: true,
      restartCount: 9,
      lastState: { terminated: { ...crashed, finishedAt: ago(3600) } },
    };
    expect(titles([pod('a', { container })])).toEqual([]);
  });

  it('warns of a container that came back from running out of memory', () => {
    const container = {
      ready: true,
      restartCount: 1,
      lastState: { terminated: { ...crashed, reason: 'OOMKilled' } },
    };
    expect(view([pod('a', { container })]).diagnoses).toMatchObject([
      { title: 'Out of memory', level: 'warning' },
    ]);
  });

  it('blames the init container that holds the others up', () => {
    const stuck = pod('a', {
      container: { state: { waiting: { reason: 'PodInitializing' } } },
      status: {
        phase: 'Pending',
        initContainerStatuses: [{ name: 'migrate', ...looping }],
      },
    });
    expect(view([stuck]).diagnoses[0].cause).toContain('migrate');
  });

  it('names a missing key', () => {
    const waiting = {
      reason: 'CreateContainerConfigError',
      message: "couldn't find key url in Secret shop/db",
    };
    expect(
      view([pod('a', { container: { state: { waiting } } })]).diagnoses,
    ).toMatchObject([
      {
        title: 'Missing Secret',
        cause: expect.stringMatching(/key url.*shop\/db/),
      },
    ]);
  });

  it('gives a readiness probe the time that it asks for', () => {
    const probed = initialDelaySeconds =>
      pod('a', {
        container: {},
        spec: {
          containers: [
            { name: 'app', readinessProbe: { initialDelaySeconds } },
          ],
        },
      });
    expect(titles([probed(45)])).toEqual([]);
    expect(titles([probed(15)])).toEqual(['Failing readiness probe']);
  });

  it("lets one pod's events explain its siblings, while they are recent", () => {
    const owner = item('statefulsets', 'db', { status: { replicas: 2 } });
    const pods = ['a', 'b'].map(name =>
      pod(name, { owner, container: looping }),
    );
    const after = seconds => ({
      events: {
        'pods/a': [event('Unhealthy', 'Liveness probe failed', seconds)],
      },
    });
    expect(suspectsOf(view([owner, ...pods]).inventory)).toEqual([pods[0]]);
    expect(view([owner, ...pods], after(5)).diagnoses).toMatchObject([
      { title: 'Failing liveness probe', subject: owner, pods },
    ]);
    expect(titles([owner, ...pods], after(3000))).toEqual(['Crash loop']);
  });

  it('passes over an evicted pod that has been replaced, but not a bare one', () => {
    const owner = item('replicasets', 'web');
    const status = { phase: 'Failed', reason: 'Evicted' };
    expect(titles([owner, pod('a', { owner, status })])).toEqual([]);
    expect(titles([pod('a', { status })])).toEqual(['Pod was stopped']);
  });
});

describe('workloads', () => {
  it.each([
    [
      'pods "web-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount]',
      'Refused by an OpenShift SCC',
    ],
    [
      'pods "web-x" is forbidden: failed quota: q: must specify limits.cpu for: app',
      'Quota needs requests and limits',
    ],
    [
      'pods "web-x" is forbidden: maximum cpu usage per Container is 1, but limit is 2',
      'Outside the limit range',
    ],
    ['admission webhook "policy" denied the request', 'Pods are refused'],
  ])('explains the refusal %s', (message, title) => {
    expect(explainRefusal(message)).toMatchObject({ title, evidence: message });
  });

  it('believes a FailedCreate event only while pods are lacking', () => {
    const events = {
      'statefulsets/db': [event('FailedCreate', 'exceeded quota: q, …')],
    };
    const set = replicas =>
      item('statefulsets', 'db', {
        spec: { replicas: 2 },
        status: { replicas, updatedReplicas: replicas },
      });
    expect(titles([set(1)], { events })).toEqual(['Quota exceeded']);
    expect(titles([set(2)], { events })).toEqual([]);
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

  it("reports a CronJob's failed run until a later one has ended", () => {
    const owner = item('cronjobs', 'nightly');
    const run = (type, seconds) =>
      item('jobs', type, {
        owner,
        metadata: { creationTimestamp: ago(seconds) },
        status: { conditions: [{ type, status: 'True' }] },
      });
    const failed = run('Failed', 50);
    expect(titles([owner, run('Complete', 90), failed])).toEqual([
      'Job failed',
    ]);
    expect(titles([owner, failed, run('Complete', 10)])).toEqual([]);
  });
});

describe('Services', () => {
  const service = item('services', 'web', {
    spec: { selector: { app: 'web' } },
  });

  it('follows the fault of its pods, and waits for pods that are starting', () => {
    expect(titles([service, pod('a', { container: looping })])).toEqual([
      'Crash loop',
      'Service has no endpoints',
    ]);
    expect(titles([service, pod('a', { container: {} })])).toEqual([]);
  });

  it('takes no pod of another namespace as an endpoint', () => {
    const metadata = { namespace: 'other', labels: { app: 'web' } };
    expect(titles([service, pod('a', { metadata })])).toEqual([
      'Service has no endpoints',
    ]);
  });
});
