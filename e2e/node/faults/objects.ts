export const IMAGE = 'localhost:5000/busybox:1';
/** Answers `/` with 200 on port 8080, and any other path with 404. */
export const SERVE =
  'echo ok >/dev/shm/index.html; exec httpd -f -p 8080 -h /dev/shm';

export const shell = script => ({ command: ['sh', '-c', script] });

export const probe = (path = '/', port = 8080, timing = {}) => ({
  httpGet: { path, port },
  periodSeconds: 2,
  timeoutSeconds: 10,
  ...timing,
});

/** Makes the objects of one case, all with its name and its entity's label. */
export function objectsOf(name, namespace) {
  const labels = { 'backstage.io/kubernetes-id': name };
  const object = (apiVersion, kind, fields) => ({
    apiVersion,
    kind,
    ...fields,
    metadata: { name, namespace, labels, ...fields.metadata },
  });
  const podSpec = (container, spec) => ({
    terminationGracePeriodSeconds: 1,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    containers: [{ name: 'app', image: IMAGE, ...shell(SERVE), ...container }],
    ...spec,
  });
  const template = (...parts) => ({
    metadata: { labels },
    spec: podSpec(...parts),
  });
  const replicated = kind => (container, pod, spec) =>
    object('apps/v1', kind, {
      spec: {
        selector: { matchLabels: labels },
        template: template(container, pod),
        ...spec,
      },
    });
  const jobSpec = (container, pod, spec) => ({
    backoffLimit: 0,
    template: template(container, { restartPolicy: 'Never', ...pod }),
    ...spec,
  });
  const deployment = replicated('Deployment');
  return {
    name,
    labels,
    object,
    deployment,
    statefulSet: replicated('StatefulSet'),
    daemonSet: replicated('DaemonSet'),
    pod: (container, spec, metadata) =>
      object('v1', 'Pod', { metadata, spec: podSpec(container, spec) }),
    job: (...parts) => object('batch/v1', 'Job', { spec: jobSpec(...parts) }),
    cronJob: (schedule, container) =>
      object('batch/v1', 'CronJob', {
        spec: {
          schedule,
          jobTemplate: { metadata: { labels }, spec: jobSpec(container) },
        },
      }),
    mounting: (volume, spec) =>
      deployment(
        { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
        { volumes: [{ name: 'data', ...volume }] },
        spec,
      ),
    claim: (claimName, { storage = '1Gi', ...spec } = {}) =>
      object('v1', 'PersistentVolumeClaim', {
        metadata: { name: claimName },
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage } },
          ...spec,
        },
      }),
    service: (targetPort = 8080, selector = labels) =>
      object('v1', 'Service', {
        spec: { selector, ports: [{ port: 80, targetPort }] },
      }),
    ingress: (service = name, number = 80, ingressClassName = 'traefik') =>
      object('networking.k8s.io/v1', 'Ingress', {
        spec: {
          ingressClassName,
          rules: [
            {
              host: `${name}.test`,
              http: {
                paths: [
                  {
                    path: '/',
                    pathType: 'Prefix',
                    backend: { service: { name: service, port: { number } } },
                  },
                ],
              },
            },
          ],
        },
      }),
    httpRoute: (hostname, service = name) =>
      object('gateway.networking.k8s.io/v1', 'HTTPRoute', {
        spec: {
          parentRefs: [
            {
              group: 'gateway.networking.k8s.io',
              kind: 'Gateway',
              name: 'public',
              namespace: 'traefik',
            },
          ],
          hostnames: [hostname],
          rules: [
            {
              matches: [{ path: { type: 'PathPrefix', value: '/' } }],
              backendRefs: [
                { group: '', kind: 'Service', name: service, port: 80 },
              ],
            },
          ],
        },
      }),
    autoscaler: (target = name) =>
      object('autoscaling/v2', 'HorizontalPodAutoscaler', {
        spec: {
          scaleTargetRef: {
            apiVersion: 'apps/v1',
            kind: 'Deployment',
            name: target,
          },
          maxReplicas: 3,
        },
      }),
  };
}
