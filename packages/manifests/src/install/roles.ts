import { appDefinition, catalogDefinition } from '../charts/schema';
import type { KindDefinition } from '../core/schema/KindDefinition';
import { paasConfigDefinition } from '../projects/paas-config/schema';
import { paasNsDefinition } from '../projects/paas-ns/schema';
import { paasDefinition } from '../projects/paas/schema';
import { DEFINITIONS, DEPLOYABLES } from '../registry';
import { allow, allowOn, type Rule } from './rules';

export interface Role {
  note: string;
  /** The chart's switches, of which any one makes it bind the role. */
  neededFor: string;
  /** A Role in Berth's own namespace, in place of a ClusterRole. */
  isLocal?: boolean;
  rules?: Rule[];
  aggregationRule?: object;
}

const WATCH = 'list watch';
const READ = 'get list watch';
const MANAGE = `${READ} create patch delete`;
const REPLACE = `${MANAGE} update`;

const RBAC = 'rbac.authorization.k8s.io';
const OPENSHIFT = 'quota.openshift.io user.openshift.io';
const OLM_PACKAGES = 'packages.operators.coreos.com';
const PAAS_KINDS = [paasDefinition, paasConfigDefinition, paasNsDefinition];

/** What every controller does with the resources of its own kinds. */
const reconciling = (kinds: KindDefinition[]): Rule[] => [
  ...allowOn(READ, kinds),
  ...allowOn(
    'patch',
    kinds.filter(({ finalizer, labelsOf }) => finalizer ?? labelsOf),
  ),
  ...allowOn('patch', kinds, 'status'),
  // Where the cluster checks it, an owner reference that blocks deletion needs this.
  ...allowOn(
    'update',
    kinds.filter(({ labelsOf }) => labelsOf),
    'finalizers',
  ),
  allow('create', '', 'events'),
];

/** All that Berth's own identity may be given, by the name of the role. */
export const ROLES: Record<string, Role> = {
  'berth-read': {
    note: 'The Kubernetes tab, and health, which a controller writes to the status.',
    neededFor: 'read controllers',
    rules: [
      allow(READ, '', 'pods services configmaps limitranges resourcequotas'),
      allow(READ, 'apps', 'deployments replicasets statefulsets daemonsets'),
      allow(READ, 'autoscaling', 'horizontalpodautoscalers'),
      allow(READ, 'batch', 'jobs cronjobs'),
      allow(READ, 'networking.k8s.io', 'ingresses'),
      allow('list', 'metrics.k8s.io', 'pods'),
      allow(WATCH, '', 'persistentvolumeclaims', {
        note: 'For health: storage, and the way to the pods.',
      }),
      allow(WATCH, 'gateway.networking.k8s.io', 'httproutes'),
      allow(WATCH, 'networking.istio.io', 'virtualservices'),
      allow(WATCH, 'route.openshift.io', 'routes'),
      allow(WATCH, 'cert-manager.io', 'certificates'),
    ],
  },
  'berth-logs-and-events': {
    note: 'Logs and events on the tab of a read-only cluster. Elsewhere they are read as the user.',
    neededFor: 'logsAndEvents',
    rules: [allow('get', '', 'pods/log'), allow(READ, '', 'events')],
  },
  'berth-warnings': {
    note: 'Health reads causes from events, and tells them only to who may list events.',
    neededFor: 'selfService controllers',
    rules: [allow(WATCH, '', 'events')],
  },
  'berth-generator': {
    note: 'The Argo CD generator.',
    neededFor: 'generator',
    rules: allowOn(READ, [paasDefinition, paasConfigDefinition]),
  },
  'berth-access-review': {
    note: 'Self-service or any controller: the tab then asks what each user may see.',
    neededFor: 'selfService controllers',
    rules: [allow('create', 'authorization.k8s.io', 'subjectaccessreviews')],
  },
  'berth-self-service': {
    note: 'The Projects and Applications pages.',
    neededFor: 'selfService',
    rules: [
      allow('impersonate', '', 'users groups', {
        note: 'Without resourceNames, this equals cluster-admin.',
      }),
      allow(
        'impersonate',
        'authentication.k8s.io',
        'userextras/berth.dev/user',
        {
          note: 'Names the person in the audit log when Berth acts as its shared user, berth:portal-user.',
        },
      ),
      allow(WATCH, 'user.openshift.io', 'groups', {
        note: "On OpenShift only: impersonation does not look up a user's Groups.",
      }),
      allow(READ, '', 'namespaces'),
      allow(READ, RBAC, 'rolebindings'),
      ...allowOn(READ, DEFINITIONS),
      allow(WATCH, OPENSHIFT, 'clusterresourcequotas groups', {
        note: "On OpenShift, to tell in a preview whether a quota's or a group's name is taken.",
      }),
      allow(WATCH, RBAC, 'clusterrolebindings'),
      allow(WATCH, 'argoproj.io', 'applications applicationsets', {
        note: 'To show what Argo CD and Flux sync, and from which commit.',
      }),
      allow(WATCH, 'kustomize.toolkit.fluxcd.io', 'kustomizations'),
      allow(WATCH, 'helm.toolkit.fluxcd.io', 'helmreleases'),
      {
        note: 'To carry out approved requests.',
        ...allowOn('create update patch delete', [paasDefinition])[0],
      },
    ],
  },
  'berth-operators': {
    note: "The Operators pages, beside berth-self-service. Every write is the user's own.",
    neededFor: 'selfService',
    rules: [
      allow(
        WATCH,
        'operators.coreos.com',
        'catalogsources clusterserviceversions installplans operatorgroups subscriptions',
      ),
      allow('list', OLM_PACKAGES, 'packagemanifests'),
      allow('get', OLM_PACKAGES, 'packagemanifests/icon'),
      allow('get', 'apiextensions.k8s.io', 'customresourcedefinitions'),
    ],
  },
  'berth-operands': {
    note: "Lets viewers share one watch on each operator's kinds, and puts those on the\nKubernetes tab. It gathers OLM's view roles, and any role with Berth's label.",
    neededFor: 'selfService',
    aggregationRule: {
      clusterRoleSelectors: [
        { 'olm.managed': 'true', [`${RBAC}/aggregate-to-view`]: 'true' },
        { 'berth.dev/aggregate-to-operands': 'true' },
      ].map(matchLabels => ({ matchLabels })),
    },
  },
  'berth-paas-keys': {
    note: "The generator, the Paas webhooks and the Paas controller. Put it in the\nnamespace of the PaasConfig's decryptKeySecret.",
    neededFor: 'selfService generator webhooks controllers.paas',
    isLocal: true,
    rules: [allow(READ, '', 'secrets')],
  },
  'berth-paas-admission': {
    note: 'The Paas webhooks.',
    neededFor: 'webhooks',
    rules: [
      ...allowOn(READ, PAAS_KINDS),
      allow(READ, '', 'namespaces'),
      allow(`${WATCH} patch`, '', 'resourcequotas', {
        note: 'To ask the leader for more of a budget.',
      }),
      allow(WATCH, RBAC, 'rolebindings clusterrolebindings'),
      allow(WATCH, OPENSHIFT, 'clusterresourcequotas groups'),
    ],
  },
  'berth-paas-controller': {
    note: 'The Paas controller.',
    neededFor: 'controllers.paas',
    rules: [
      ...reconciling(PAAS_KINDS),
      allow(REPLACE, '', 'namespaces resourcequotas limitranges secrets'),
      allow(REPLACE, RBAC, 'rolebindings clusterrolebindings'),
      allow('bind', RBAC, 'clusterroles', {
        note: 'List every ClusterRole that the PaasConfig names, in its rolemappings and its permissions.',
        resourceNames: ['admin', 'edit', 'view'],
      }),
      allow(REPLACE, OPENSHIFT, 'clusterresourcequotas groups', {
        note: 'On OpenShift only.',
      }),
      allow(WATCH, '', 'pods', {
        note: 'On plain Kubernetes only: to read demand, and to wake a workload that was granted quota.',
      }),
      allow(
        `${WATCH} patch`,
        'apps batch',
        'replicasets statefulsets daemonsets jobs',
      ),
      allow('create', '', 'pods', {
        note: 'On plain Kubernetes only, and only for dry runs: to learn what a pod costs with its injected sidecars.',
      }),
    ],
  },
  'berth-application-controller': {
    note: 'The controllers of what teams deploy. A rule for a kind that the cluster does not serve can go.',
    neededFor: 'controllers.applications controllers.baseline',
    rules: [
      ...reconciling(DEPLOYABLES),
      ...allowOn(
        MANAGE,
        DEPLOYABLES.flatMap(({ makes }) => makes),
      ),
      allow(READ, '', 'namespaces'),
      allow(WATCH, '', 'pods'),
      allow(WATCH, 'gateway.networking.k8s.io', 'gateways'),
      allow(WATCH, 'networking.istio.io', 'sidecars'),
      allow(WATCH, 'quota.openshift.io', 'clusterresourcequotas'),
    ],
  },
  'berth-standard-routing': {
    note: 'Only for routingProvider Standard under Istio, which waits for the Secret of each certificate,\nand for token checks, which read their issuer from a Secret.',
    neededFor: 'standardRouting',
    rules: [allow('get', '', 'secrets')],
  },
  'berth-secret-restarts': {
    note: 'Only for Applications that restart by themselves when a Secret changes.',
    neededFor: 'secretRestarts',
    rules: [allow(WATCH, '', 'secrets')],
  },
  'berth-namespace-baseline': {
    note: 'The namespace baseline, beside berth-application-controller.',
    neededFor: 'controllers.baseline',
    rules: [
      allow(MANAGE, '', 'secrets'),
      allow(MANAGE, 'networking.istio.io', 'sidecars'),
    ],
  },
  'berth-layered-config-controller': {
    note: 'The App controller, which merges values.',
    neededFor: 'controllers.layeredConfig',
    rules: [
      ...reconciling([appDefinition]),
      ...allowOn(READ, [catalogDefinition]),
      allow(MANAGE, '', 'configmaps secrets'),
    ],
  },
  'berth-helm-installer': {
    note: 'The App controller, with layeredConfig.helm.enabled.',
    neededFor: 'helmInstaller',
    rules: [
      allow('impersonate', '', 'serviceaccounts', {
        resourceNames: ['berth-installer'],
      }),
      allow('create delete', RBAC, 'rolebindings'),
      allow('bind', RBAC, 'clusterroles', {
        note: 'The ClusterRole that layeredConfig.helm.clusterRole names.',
        resourceNames: ['admin', 'edit'],
      }),
      allow('get', '', 'namespaces'),
    ],
  },
  'berth-leader-view': {
    note: 'The Clusters page, to name a leader that runs elsewhere.',
    neededFor: 'selfService',
    isLocal: true,
    rules: [allow('get', 'coordination.k8s.io', 'leases')],
  },
  'berth-leader-election': {
    note: 'Any active controller.',
    neededFor: 'controllers',
    isLocal: true,
    rules: [allow('get create update', 'coordination.k8s.io', 'leases')],
  },
};
