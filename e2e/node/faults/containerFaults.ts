import { IMAGE, probe, SERVE, shell } from './objects';

const AS_BERTH_RUNS_IT = { runAsUser: 150, readOnlyRootFilesystem: true };
const ports = [{ containerPort: 8080 }];
const withContainer = (cause, container, pod) => ({
  cause,
  objects: the => [the.deployment(container, pod), the.service()],
});
const helper = (name, script, more) => ({
  name,
  image: IMAGE,
  ...shell(script),
  ...more,
});

/** By name: the objects, and what the cause must say. */
export const CONTAINER_FAULTS = {
  crash: withContainer(
    /code 3.*ledger is locked/,
    shell('echo starting; echo "fatal: the ledger is locked"; exit 3'),
  ),
  'crash-after-a-while': withContainer(
    /code 1.*lost the queue/,
    shell('sleep 12; echo "error: lost the queue"; exit 1'),
  ),
  'crash-with-probes': withContainer(/code 1.*DB_URL/, {
    ...shell('sleep 5; echo "DB_URL is not set"; exit 1'),
    startupProbe: probe('/', 8080, { failureThreshold: 30 }),
    livenessProbe: probe(),
  }),
  finishes: withContainer(/meant to keep running/, shell('true')),
  'last-words': withContainer(
    /licence has expired/,
    shell('echo "the licence has expired" >/dev/termination-log; exit 1'),
  ),
  'read-only-root': withContainer(/\/bin\/cache.*read-only/, {
    ...shell('mkdir /bin/cache'),
    securityContext: AS_BERTH_RUNS_IT,
  }),
  'denied-to-user': withContainer(/user 150.*\/bin\/state/, {
    ...shell('echo 1 >/bin/state'),
    securityContext: { runAsUser: 150 },
  }),
  'needs-root': withContainer(/needs root/, {
    ...shell('chown 0 /dev/shm/. && chroot / true'),
    securityContext: AS_BERTH_RUNS_IT,
  }),
  'runs-as-root': withContainer(/busybox:1.*root/, {
    securityContext: { runAsNonRoot: true },
  }),
  'no-program': withContainer(/program gunicorn/, { command: ['gunicorn'] }),
  'no-program-in-script': withContainer(/program java/, shell('java -jar a')),
  'not-executable': withContainer(/\/etc\/hosts.*not executable/, {
    command: ['/etc/hosts'],
  }),
  'low-port': withContainer(/needs root.*below 1024/, {
    command: ['httpd', '-f', '-p', '80'],
    securityContext: AS_BERTH_RUNS_IT,
  }),
  'file-on-folder': withContainer(
    /mounted at \/bin/,
    { volumeMounts: [{ name: 'ca', mountPath: '/bin', subPath: 'ca.crt' }] },
    { volumes: [{ name: 'ca', configMap: { name: 'kube-root-ca.crt' } }] },
  ),
  'probe-program': withContainer(/readiness.*curl/, {
    readinessProbe: { exec: { command: ['curl'] }, periodSeconds: 5 },
  }),
  'never-listens': withContainer(/readiness.*Nothing listens/, {
    ...shell('sleep 9999'),
    readinessProbe: probe(),
  }),
  'readiness-gate': withContainer(/gate example\.com\/balanced/, undefined, {
    readinessGates: [{ conditionType: 'example.com/balanced' }],
  }),
  'init-waits': {
    cause: /init container wait-for-db/,
    objects: the => [
      the.deployment(
        {},
        { initContainers: [helper('wait-for-db', 'sleep 9999')] },
        { progressDeadlineSeconds: 60 },
      ),
    ],
  },
  'job-kept-open': {
    cause: /waits for the container proxy/,
    state: 'progressing',
    objects: the => [
      the.job(
        {},
        { containers: [helper('app', 'true'), helper('proxy', 'sleep 9999')] },
      ),
    ],
  },
  hook: withContainer(/postStart.*warm-up/, {
    lifecycle: { postStart: { exec: shell('warm-up') } },
  }),
  'init-crash': withContainer(/migrate.*no such table/, undefined, {
    initContainers: [helper('migrate', 'echo "no such table"; exit 1')],
  }),
  'no-tag': withContainer(/busybox:2.*does not exist/, {
    image: 'localhost:5000/busybox:2',
  }),
  'no-registry': withContainer(/cannot reach.*localhost:5999\/web:1/, {
    image: 'localhost:5999/web:1',
  }),
  'bad-image-name': withContainer(/Web:1.*not a valid/, {
    image: 'localhost:5000/Web:1',
  }),
  'never-pulled': withContainer(/web:1.*Never/, {
    image: 'localhost:5000/web:1',
    imagePullPolicy: 'Never',
  }),
  'no-secret': withContainer(/Secret database/, {
    envFrom: [{ secretRef: { name: 'database' } }],
  }),
  'no-key': withContainer(/key colour.*kube-root-ca/, {
    env: [
      {
        name: 'COLOUR',
        valueFrom: {
          configMapKeyRef: { name: 'kube-root-ca.crt', key: 'colour' },
        },
      },
    ],
  }),
  'readiness-path': withContainer(/readiness.*\/healthz.*404/, {
    readinessProbe: probe('/healthz'),
  }),
  'readiness-port': withContainer(/readiness.*port 9090/, {
    ports,
    readinessProbe: probe('/', 9090),
  }),
  'readiness-lost': withContainer(/readiness.*404/, {
    ...shell(`(sleep 25; rm /dev/shm/index.html) & ${SERVE}`),
    readinessProbe: probe(),
  }),
  liveness: withContainer(/liveness.*\/alive/, {
    livenessProbe: probe('/alive'),
  }),
  startup: withContainer(/startup.*port 9090/, {
    startupProbe: probe('/', 9090),
  }),
  'job-with-sidecar': {
    cause: /container app.*code 4.*row 17/,
    objects: the => [
      the.job(shell('echo "bad row 17"; exit 4'), {
        initContainers: [
          helper('proxy', 'sleep 9999', { restartPolicy: 'Always' }),
        ],
      }),
    ],
  },
  'job-out-of-time': {
    cause: /deadline of 5 s/,
    objects: the => [the.job({}, {}, { activeDeadlineSeconds: 5 })],
  },
  'job-without-pods': {
    cause: /pods are gone/,
    objects: the => [the.job(shell('exit 1'), { restartPolicy: 'OnFailure' })],
  },
  'failing-schedule': {
    cause: /code 2.*no report/,
    objects: the => [the.cronJob('* * * * *', shell('echo no report; exit 2'))],
  },
  'bad-rollout': {
    cause: /busybox:3/,
    objects: the => [the.deployment(), the.service()],
    later: the => [the.deployment({ image: 'localhost:5000/busybox:3' })],
  },
  'corrected-statefulset': {
    cause: /corrected-statefulset-0.*older/,
    remedy: 'deletePod',
    objects: the => [the.statefulSet({ image: 'localhost:5000/busybox:4' })],
    later: the => [the.statefulSet()],
  },
};
