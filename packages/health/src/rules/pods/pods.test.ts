import {
  deployment,
  diagnosesOf,
  event,
  looping,
  run,
  said,
  titles,
} from '../../__testUtils__/cases';
import { ago, item, pod } from '../../__testUtils__/objects';

// What a real node can be made to do is tested against one, in e2e/node/faults.

const withSpec = (container, spec, more) =>
  pod('a', {
    container,
    spec: { containers: [{ name: 'app', ...spec }] },
    ...more,
  });
const about = (...events) => ({ events: { 'pods/a': events } });

describe('a crash', () => {
  it.each([
    ['waiting', looping().state, false],
    ['terminated', { terminated: run(1) }, false],
    ['running and ready', { running: { startedAt: ago(1) } }, true],
  ])(
    'is broken while the container is %s, with the log of the crash',
    (_name, state, previous) => {
      const container = {
        ...looping(),
        restartCount: 1,
        ready: previous,
        state,
      };
      expect(diagnosesOf([pod('a', { container })])).toMatchObject([
        {
          title: 'Crash loop',
          level: 'broken',
          log: { container: 'app', previous },
        },
      ]);
    },
  );

  it.each([
    ['has not yet outlived the last', 1, run(1, 100, 120), 'broken'],
    ['has outlived a single crash', 1, run(1, 1, 60), undefined],
    ['has outlived many', 9, run(1, 1, 60), 'warning'],
    ['follows a run of days', 1, run(1, 200_000, 1), undefined],
    ['has long outlived many', 9, run(1, 1, 3600), undefined],
    [
      'follows a lack of memory',
      1,
      { ...run(137, 9000), reason: 'OOMKilled' },
      'warning',
    ],
  ])(
    'is judged by whether the new run %s',
    (_name, restartCount, terminated, level) => {
      const state = { running: { startedAt: terminated.finishedAt } };
      const container = {
        ready: true,
        restartCount,
        state,
        lastState: { terminated },
      };
      expect(diagnosesOf([pod('a', { container })])[0]?.level).toBe(level);
    },
  );

  it.each([
    [false, 'broken'],
    [true, undefined],
  ])(
    'has not recovered before its startup probe passes: started %s',
    (started, level) => {
      const terminated = run(1, 1, 60);
      const container = {
        started,
        restartCount: 1,
        state: { running: { startedAt: terminated.finishedAt } },
        lastState: { terminated },
      };
      const spec = {
        containers: [
          { name: 'app', startupProbe: { tcpSocket: { port: 80 } } },
        ],
      };
      expect(diagnosesOf([pod('a', { container, spec })])[0]?.level).toBe(
        level,
      );
    },
  );

  it.each([
    ['an error of its own', run(1, 40), 4, 'Crash loop'],
    [
      'a signal before the probe could have failed for good',
      run(137, 5),
      4,
      'Crash loop',
    ],
    ['a signal in time', run(137, 60), 1, 'Failing liveness probe'],
    [
      'an error after the probe failed for good in each run',
      run(1, 30),
      15,
      'Failing liveness probe',
    ],
  ])(
    'is blamed rightly when a probe has failed and it ends by %s',
    (_name, end, count, title) => {
      const failed = event('Unhealthy', 'Liveness probe failed: refused', {
        count,
      });
      const probed = withSpec(looping(end), {
        livenessProbe: { tcpSocket: { port: 80 } },
      });
      expect(titles([probed], about(failed))).toEqual([title]);
    },
  );

  it('is not blamed on a hook that failed because the program did', () => {
    const hooked = end =>
      withSpec(looping(end), {
        lifecycle: { postStart: { exec: { command: ['warm'] } } },
      });
    const events = about(event('FailedPostStartHook', 'PostStartHook failed'));
    expect(titles([hooked(run(1))], events)).toEqual(['Crash loop']);
    expect(titles([hooked(run(137))], events)).toEqual([
      'Failing postStart hook',
    ]);
  });

  it("is told once for a workload's pods, and one pod's events explain its siblings", () => {
    const owner = item('statefulsets', 'db', { status: { replicas: 2 } });
    const spec = { containers: [{ name: 'app', livenessProbe: {} }] };
    const pods = ['a', 'b'].map(name =>
      pod(name, { owner, spec, container: looping(run(137, 60)) }),
    );
    expect(
      diagnosesOf(
        [owner, ...pods],
        about(event('Unhealthy', 'Liveness probe failed')),
      ),
    ).toMatchObject([
      { title: 'Failing liveness probe', subject: owner, pods },
    ]);
  });
});

it('gives a readiness probe the time that it asks for, and a slow start two minutes', () => {
  const after = (seconds, initialDelaySeconds) =>
    titles([
      withSpec(
        { state: { running: { startedAt: ago(seconds) } } },
        { readinessProbe: { initialDelaySeconds } },
      ),
    ]);
  expect([after(100, 0), after(300, 400)]).toEqual([[], []]);
  expect(after(130, 0)).toEqual(['Failing readiness probe']);
});

it.each([
  [
    'ImageInspectError',
    'short name mode is enforcing',
    /cannot inspect the image web:1.*short name/,
  ],
  [
    'ErrImagePull',
    'pull access denied, repository does not exist or may require authorization',
    /refuses the image web:1/,
  ],
  [
    'ErrImagePull',
    'no match for platform in manifest: not found',
    /web:1 is not built for/,
  ],
  [
    'ErrImagePull',
    'x509: certificate signed by unknown authority',
    /does not trust/,
  ],
  [
    'CreateContainerConfigError',
    'container has runAsNonRoot and image has non-numeric user (node), cannot verify',
    /web:1 runs as node/,
  ],
  [
    'CreateContainerError',
    'executable file `serve` not found in $PATH',
    /program serve is not in/,
  ],
])('explains %s: %s', (reason, message, cause) => {
  expect(
    said([
      pod('a', { container: { state: { waiting: { reason, message } } } }),
    ]),
  ).toMatch(cause);
});

it.each([
  [
    '3 node(s) had untolerated taint(s), 2 Insufficient memory.',
    /enough free memory/,
  ],
  [
    "1 node(s) didn't match pod anti-affinity rules, 4 Insufficient cpu.",
    /anti-affinity/,
  ],
  ['3 node(s) had untolerated taint {gpu: yes}.', /taint.*gpu/],
  [
    '1 node(s) were unschedulable. preemption: 0/1 nodes are available: 1 Insufficient cpu.',
    /cordoned/,
  ],
])(
  'takes the filter that the furthest nodes failed from %s',
  (reasons, cause) => {
    const conditions = [
      {
        type: 'PodScheduled',
        status: 'False',
        reason: 'Unschedulable',
        message: `0/5 nodes are available: ${reasons}`,
      },
    ];
    const status = { phase: 'Pending', conditions, containerStatuses: [] };
    expect(said([pod('a', { spec: { nodeName: undefined }, status })])).toMatch(
      cause,
    );
  },
);

describe('an evicted pod', () => {
  const owner = item('replicasets', 'web');
  const evicted = (name, seconds, more) =>
    pod(name, {
      metadata: { creationTimestamp: ago(seconds) },
      container: { state: { terminated: run(137) } },
      status: {
        phase: 'Failed',
        reason: 'Evicted',
        message: 'Usage of EmptyDir volume "tmp" exceeds the limit "1Mi". ',
      },
      ...more,
    });

  it('is broken if nothing replaces it', () => {
    expect(said([evicted('a', 3600)])).toMatch(
      /^broken: .*evicted.*volume "tmp"/,
    );
  });

  it('is a warning once it is replaced, and later history', () => {
    const replaced = seconds =>
      said([owner, pod('b', { owner }), evicted('a', seconds, { owner })]);
    expect(replaced(60)).toMatch(/^warning: /);
    expect(replaced(3600)).toBe('');
  });

  it('is broken if its replacements are evicted too', () => {
    const pods = ['a', 'b', 'c'].map(name => evicted(name, 60, { owner }));
    expect(said([owner, pod('d', { owner }), ...pods])).toMatch(
      /^broken: [^\n]*$/,
    );
  });
});

it('calls a pod that is stuck terminating broken only if its successor waits for it', () => {
  const levelUnder = (...owners) => {
    const metadata = { deletionTimestamp: ago(100) };
    return diagnosesOf([
      ...owners,
      pod('a', { owner: owners.at(-1), metadata }),
    ])[0].level;
  };
  const web = deployment('web');
  expect(levelUnder(web, item('replicasets', 'web-1', { owner: web }))).toBe(
    'warning',
  );
  expect(levelUnder(item('statefulsets', 'db'))).toBe('broken');
});

it("does not offer to delete a StatefulSet's pod while the new template fails too", () => {
  const owner = item('statefulsets', 'db', {
    status: { updateRevision: 'new' },
  });
  const of = (name, revision) =>
    pod(name, {
      owner,
      container: looping(),
      metadata: { labels: { 'controller-revision-hash': revision } },
    });
  const remedies = (...pods) =>
    diagnosesOf([owner, ...pods]).map(({ remedy }) => remedy);
  expect(remedies(of('db-0', 'old'))).toEqual(['deletePod']);
  expect(remedies(of('db-0', 'old'), of('db-1', 'new'))).toEqual([undefined]);
});
