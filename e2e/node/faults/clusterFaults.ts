export const LOST_NODE = 'lost';

const withPod = (cause, pod, spec) => ({
  cause,
  objects: the => [the.deployment({}, pod, spec), the.service()],
});
const withVolume = (cause, volume) => ({
  cause,
  objects: the => [the.mounting(volume)],
});
const withClaim = (cause, claimName, claim, spec) => ({
  cause,
  objects: the => [
    the.claim(claimName, claim),
    the.mounting({ persistentVolumeClaim: { claimName } }, spec),
  ],
});
const behind = (cause, wayIn) => ({
  cause,
  objects: the => [the.deployment(), ...wayIn(the)],
});
const requesting = requests => ({ resources: { requests } });

/** By name: the objects, and what the cause must say. A case with `namespace` gets its own, with those labels. */
export const CLUSTER_FAULTS = {
  'no-config-volume': withVolume(/ConfigMap templates/, {
    configMap: { name: 'templates' },
  }),
  'no-key-in-volume': withVolume(/key theme.*kube-root-ca/, {
    configMap: {
      name: 'kube-root-ca.crt',
      items: [{ key: 'theme', path: 'theme' }],
    },
  }),
  'no-host-path': withVolume(/\/srv\/absent/, {
    hostPath: { path: '/srv/absent', type: 'Directory' },
  }),
  'no-claim': withVolume(/claim uploads.*does not exist/, {
    persistentVolumeClaim: { claimName: 'uploads' },
  }),
  'no-class': withClaim(/claim archive.*class gold/, 'archive', {
    storageClassName: 'gold',
  }),
  'no-volume': withClaim(/claim lake.*500Gi/, 'lake', { storage: '500Gi' }),
  'classless-claim': withClaim(/claim loose.*no storage class/, 'loose', {
    storageClassName: '',
  }),
  'claim-in-use': withClaim(
    /Another pod.*claim single/,
    'single',
    { accessModes: ['ReadWriteOncePod'], storageClassName: 'single' },
    { replicas: 2 },
  ),
  'volume-elsewhere': withClaim(/claim remote.*zone/, 'remote', {
    storageClassName: 'remote',
  }),
  'no-provisioner': withClaim(/claim cloud.*disks\.example\.com/, 'cloud', {
    storageClassName: 'cloud',
  }),
  'topology-spread': {
    cause: /spread over rack/,
    objects: the => [
      the.deployment(
        {},
        {
          topologySpreadConstraints: [
            {
              maxSkew: 1,
              topologyKey: 'rack',
              whenUnsatisfiable: 'DoNotSchedule',
              labelSelector: { matchLabels: the.labels },
            },
          ],
        },
      ),
    ],
  },
  'too-much-cpu': {
    cause: /CPU.*400/,
    objects: the => [the.deployment(requesting({ cpu: '400' }))],
  },
  'node-selector': withPod(/disk=ssd/, { nodeSelector: { disk: 'ssd' } }),
  'anti-affinity': {
    cause: /anti-affinity/,
    objects: the => {
      const apart = {
        labelSelector: { matchLabels: the.labels },
        topologyKey: 'kubernetes.io/hostname',
      };
      const podAntiAffinity = {
        requiredDuringSchedulingIgnoredDuringExecution: [apart],
      };
      return [
        the.deployment({}, { affinity: { podAntiAffinity } }, { replicas: 2 }),
      ];
    },
  },
  'host-port': {
    cause: /host port 7070/,
    objects: the => [
      the.deployment(
        { ports: [{ containerPort: 7070, hostPort: 7070 }] },
        {},
        { replicas: 2 },
      ),
    ],
  },
  'no-scheduler': withPod(/scheduler batch/, { schedulerName: 'batch' }),
  'no-service-account': withPod(/ServiceAccount robot/, {
    serviceAccountName: 'robot',
  }),
  'no-priority-class': withPod(/PriorityClass urgent/, {
    priorityClassName: 'urgent',
  }),
  'no-runtime': {
    cause: /sandbox.*kata/,
    objects: the => [
      {
        apiVersion: 'node.k8s.io/v1',
        kind: 'RuntimeClass',
        metadata: { name: 'kata' },
        handler: 'kata',
      },
      the.deployment({}, { runtimeClassName: 'kata' }),
    ],
  },
  'over-quota': {
    cause: /quota over-quota.*requests\.memory/,
    namespace: {},
    objects: the => [
      the.object('v1', 'ResourceQuota', {
        spec: { hard: { 'requests.memory': '10Mi' } },
      }),
    ],
    later: the => [the.statefulSet(requesting({ memory: '20Mi' }))],
  },
  'quota-wants-limits': {
    cause: /quota quota-wants-limits.*limits\.cpu/,
    namespace: {},
    objects: the => [
      the.object('v1', 'ResourceQuota', {
        spec: { hard: { 'limits.cpu': '1' } },
      }),
    ],
    later: the => [the.daemonSet()],
  },
  'limit-range': {
    cause: /memory.*64Mi/,
    namespace: {},
    objects: the => [
      the.object('v1', 'LimitRange', {
        spec: { limits: [{ type: 'Container', max: { memory: '64Mi' } }] },
      }),
    ],
    later: the => [the.job({ resources: { limits: { memory: '1Gi' } } })],
  },
  'pod-security': {
    ...withPod(/restricted.*allowPrivilegeEscalation/),
    namespace: { 'pod-security.kubernetes.io/enforce': 'restricted' },
  },
  'refused-by-node': {
    cause: /node.*refused.*cpu/,
    objects: (the, node) => [
      the.pod(requesting({ cpu: '400' }), { nodeName: node }),
    ],
  },
  'lost-node': withPod(/node lost/, { nodeName: LOST_NODE }),
  'stuck-terminating': {
    cause: /finalizer example\.com\/backup/,
    objects: the => [the.pod({}, {}, { finalizers: ['example.com/backup'] })],
    isDeletedLater: true,
  },
  'selector-typo': behind(/app=wbe/, the => [
    the.service(8080, { app: 'wbe' }),
  ]),
  'no-named-port': behind(/port named metrics/, the => [
    the.service('metrics'),
  ]),
  'undeclared-port': {
    cause: /port 9090/,
    state: 'healthy',
    objects: the => [
      the.deployment({ ports: [{ containerPort: 8080 }] }),
      the.service(9090),
    ],
  },
  'no-ingress-class': behind(/class nginx/, the => [
    the.service(),
    the.ingress(the.name, 80, 'nginx'),
  ]),
  'ingress-to-nothing': behind(/Service shopfront/, the => [
    the.service(),
    the.ingress('shopfront'),
  ]),
  'ingress-to-no-port': behind(/port 8443/, the => [
    the.service(),
    the.ingress(the.name, 8443),
  ]),
  'route-to-nothing': behind(/Service basket/, the => [
    the.httpRoute('basket.faults.test', 'basket'),
  ]),
  'route-not-accepted': behind(/Gateway public.*not accept/, the => [
    the.service(),
    the.httpRoute('elsewhere.example'),
  ]),
  'autoscaler-of-nothing': behind(/Deployment gone/, the => [
    the.autoscaler('gone'),
  ]),
  'autoscaler-without-request': behind(/app.*no cpu request/, the => [
    the.autoscaler(),
  ]),
  'autoscaler-without-metrics': {
    cause: /metric/,
    state: 'healthy',
    objects: the => [
      the.deployment(requesting({ cpu: '1m' })),
      the.autoscaler(),
    ],
  },
};
