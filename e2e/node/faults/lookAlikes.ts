import { IMAGE, probe, SERVE, shell } from './objects';

const served = (state, container, pod, spec) => ({
  state,
  objects: the => [
    the.deployment(container, pod, spec),
    the.service(),
    the.ingress(),
  ],
});
const ready = { readinessProbe: probe() };
const slow = shell(`sleep 45; ${SERVE}`);

/** By name: the objects, and the state in which they end. None may ever have a problem. */
export const LOOK_ALIKES = {
  steady: served('healthy', ready),
  'slow-start': served('healthy', {
    ...slow,
    ...ready,
    startupProbe: probe('/', 8080, { failureThreshold: 60 }),
  }),
  'slow-to-be-ready': served('healthy', { ...slow, ...ready }),
  'slow-init': served('healthy', ready, {
    initContainers: [{ name: 'wait', image: IMAGE, ...shell('sleep 40') }],
  }),
  'scaled-to-zero': served('suspended', ready, {}, { replicas: 0 }),
  rollout: {
    ...served('healthy', ready, {}, { replicas: 2 }),
    later: the => [
      the.deployment(
        { ...ready, ...shell(`sleep 8; ${SERVE}`) },
        {},
        { replicas: 2 },
      ),
    ],
  },
  paused: {
    ...served('suspended', ready),
    later: the => [the.deployment(slow, {}, { paused: true })],
  },
  'through-a-gateway': {
    state: 'healthy',
    objects: the => [
      the.deployment(),
      the.service(),
      the.httpRoute('web.faults.test'),
    ],
  },
  'finished-job': {
    state: 'healthy',
    objects: the => [
      the.job(shell('true'), {
        initContainers: [
          { name: 'proxy', image: IMAGE, restartPolicy: 'Always' },
        ],
      }),
    ],
  },
  'between-runs': {
    state: 'healthy',
    objects: the => [the.cronJob('* * * * *', shell('true'))],
  },
  'unused-claim': {
    state: 'healthy',
    objects: the => [the.claim('spare'), the.deployment()],
  },
  'new-claim': {
    state: 'healthy',
    objects: the => [
      the.claim('fresh'),
      the.mounting({ persistentVolumeClaim: { claimName: 'fresh' } }),
    ],
  },
};
