import { diagnose } from '../rules/diagnose';
import { ago, factsOf, item } from './objects';

export const diagnosesOf = (...args) => diagnose(factsOf(...args));

export const titles = (...args) =>
  diagnosesOf(...args).map(({ title }) => title);

/** Each diagnosis on one line, as `level: cause`. */
export const said = (...args) =>
  diagnosesOf(...args)
    .map(({ level, cause }) => `${level}: ${cause}`)
    .join('\n');

/** A run that ended `seconds` ago. */
export const run = (exitCode, length = 1, seconds = 5) => ({
  exitCode,
  startedAt: ago(seconds + length),
  finishedAt: ago(seconds),
});

export const looping = (terminated = run(1)) => ({
  restartCount: 4,
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated },
});

export const event = (reason, message, { seconds = 5, ...more } = {}) => ({
  type: 'Warning',
  reason,
  message,
  involvedObject: {},
  metadata: {},
  lastTimestamp: ago(seconds),
  ...more,
});

export const deployment = (name, { spec, status, ...rest } = {}) =>
  item('deployments', name, {
    spec: {
      replicas: 1,
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [] },
      },
      ...spec,
    },
    status: { replicas: 1, readyReplicas: 1, updatedReplicas: 1, ...status },
    ...rest,
  });

export const service = (name, spec) =>
  item('services', name, {
    spec: { selector: { app: name }, ports: [{ port: 80 }], ...spec },
  });

/** Leads `/NAME` to each of the Services. */
export const ingress = (name, services, spec) =>
  item('ingresses', name, {
    spec: {
      rules: [
        {
          host: 'shop.example',
          http: {
            paths: services.map(each => ({
              path: `/${each}`,
              backend: { service: { name: each, port: { number: 80 } } },
            })),
          },
        },
      ],
      ...spec,
    },
  });

const GROUPS = {
  HTTPRoute: 'gateway.networking.k8s.io',
  VirtualService: 'networking.istio.io',
  Route: 'route.openshift.io',
  Certificate: 'cert-manager.io',
};

export const custom = (kind, spec, status) =>
  item('customresources', kind.toLowerCase(), {
    apiVersion: `${GROUPS[kind]}/v1`,
    kind,
    spec,
    status,
  });
