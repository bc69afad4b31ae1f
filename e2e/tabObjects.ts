import { readFileSync } from 'node:fs';
import { readManifests } from '@berth/manifests';

export const ID = 'backstage.io/kubernetes-id';
export const MARKUP = '<img src=x onerror="window.injected=true"><b>bold</b>';
// eslint-disable-next-line no-script-url
export const SCRIPT_URL = 'javascript:window.injected=true';
export const IMAGE = 'registry.example.com/shop/web';
const RESOURCES = {
  requests: { cpu: '100m', memory: '100Mi' },
  limits: { cpu: '500m', memory: '200Mi' },
};

export const object = (
  apiVersion,
  kind,
  id,
  name,
  { metadata, ...fields },
) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', labels: { [ID]: id }, ...metadata },
  ...fields,
});

const containers = more => [
  { name: 'app', image: `${IMAGE}:1.4.2`, resources: RESOURCES, ...more },
];

/** Its pods lack the entity's label, so they are found by their owner. */
export function workload(id, name, options = {}) {
  const { kind = 'Deployment', namespace = 'shop', fault, log } = options;
  return object('apps/v1', kind, id, name, {
    metadata: { namespace, annotations: options.annotations },
    spec: {
      selector: { matchLabels: { app: name } },
      template: {
        metadata: {
          labels: { app: name },
          annotations: {
            'berth.dev/simulate': fault,
            'berth.dev/simulate-log': log,
          },
        },
        spec: { containers: containers(options.container), ...options.pod },
      },
      ...options.spec,
    },
  });
}

const service = (id, name, app = name) =>
  object('v1', 'Service', id, name, {
    spec: { selector: { app }, ports: [{ port: 8080 }] },
  });

const autoscaler = (id, name, minReplicas, maxReplicas) =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', id, name, {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      minReplicas,
      maxReplicas,
    },
  });

export const namespace = (name, labels) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels },
});

function grant(group, role) {
  const apiGroup = 'rbac.authorization.k8s.io';
  return {
    apiVersion: `${apiGroup}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: `${group}-${role}` },
    roleRef: { apiGroup, kind: 'ClusterRole', name: role },
    subjects: [{ apiGroup, kind: 'Group', name: group }],
  };
}

const quota = (inNamespace, hard) =>
  object('v1', 'ResourceQuota', undefined, 'budget', {
    metadata: { namespace: inNamespace },
    spec: { hard },
  });

const httpProbe = {
  httpGet: { path: '/health', port: 8080 },
  periodSeconds: 1,
};

export const BERTH_ROLES = readManifests(
  readFileSync('deploy/rbac.yaml'),
  'rbac.yaml',
);

export const GROUND = [
  ...BERTH_ROLES,
  namespace('shop'),
  namespace('tight'),
  namespace('crowd'),
  namespace('strict', { 'pod-security.kubernetes.io/enforce': 'restricted' }),
  quota('shop', { pods: '50', 'limits.memory': '16Gi' }),
  quota('tight', { pods: '0' }),
  {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'view-certificates' },
    rules: [
      {
        apiGroups: ['cert-manager.io'],
        resources: ['certificates'],
        verbs: ['get', 'list', 'watch'],
      },
    ],
  },
  ...['shop-team', 'system:serviceaccounts:default'].flatMap(group => [
    grant(group, 'edit'),
    grant(group, 'view-certificates'),
  ]),
  grant('shop-viewers', 'view'),
];

export const CERTIFICATE = object(
  'cert-manager.io/v1',
  'Certificate',
  'web',
  'shop-tls',
  {},
);

export const WEB = [
  workload('web', 'web', {
    spec: { replicas: 2 },
    log: `${MARKUP} ${SCRIPT_URL}`,
    annotations: { runbook: 'https://docs.example.com/web', trap: SCRIPT_URL },
    pod: {
      containers: [
        ...containers(),
        ...containers({ name: 'proxy', image: 'proxy:7' }),
      ],
    },
  }),
  service('web', 'web'),
  autoscaler('web', 'web', 2, 6),
  object('networking.k8s.io/v1', 'Ingress', 'web', 'front-door', {
    spec: {
      tls: [{ hosts: ['shop.example.com'] }],
      rules: [
        {
          host: 'shop.example.com',
          http: {
            paths: [
              {
                path: '/',
                pathType: 'Prefix',
                backend: { service: { name: 'web', port: { number: 8080 } } },
              },
            ],
          },
        },
      ],
    },
  }),
  object('v1', 'ConfigMap', 'web', 'settings', { data: { banner: MARKUP } }),
  object('batch/v1', 'Job', 'web', 'migrate', {
    spec: {
      template: { spec: { restartPolicy: 'Never', containers: containers() } },
    },
  }),
  object('v1', 'Pod', 'web', 'debug', { spec: { containers: containers() } }),
  CERTIFICATE,
];

export const BROKEN = [
  workload('broken', 'busy', { fault: 'high-cpu' }),
  autoscaler('broken', 'busy', 1, 2),
  workload('broken', 'crashing', {
    fault: 'crash-loop',
    spec: { replicas: 3 },
  }),
  service('broken', 'crashing'),
  service('broken', 'misspelt', 'crashnig'),
  workload('broken', 'hungry', { fault: 'out-of-memory' }),
  workload('broken', 'untagged', {
    fault: 'image-pull',
    spec: { progressDeadlineSeconds: 1 },
  }),
  workload('broken', 'huge', {
    container: {
      resources: {
        ...RESOURCES,
        requests: { cpu: '5000' },
        limits: { memory: '1Gi' },
      },
    },
  }),
  workload('broken', 'no-secret', {
    container: { envFrom: [{ secretRef: { name: 'database' } }] },
  }),
  workload('broken', 'no-config', {
    pod: { volumes: [{ name: 'files', configMap: { name: 'templates' } }] },
  }),
  workload('broken', 'unready', {
    fault: 'failing-readiness',
    container: { readinessProbe: httpProbe },
  }),
  workload('broken', 'hanging', {
    fault: 'failing-liveness',
    container: { livenessProbe: httpProbe },
  }),
  workload('broken', 'over-budget', { namespace: 'tight' }),
  workload('broken', 'as-root', { namespace: 'strict', kind: 'StatefulSet' }),
];
