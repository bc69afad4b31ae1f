import type { Kind, KubeObject } from '@berth/kube';
import { pluralOf } from '@berth/manifests';

type Row = [apiVersion: string, kinds: string[], scope?: 'Cluster'];

const THIRD_PARTY: Row[] = [
  ['cert-manager.io/v1', ['Certificate']],
  ['gateway.networking.k8s.io/v1', ['Gateway', 'HTTPRoute', 'ListenerSet']],
  ['monitoring.coreos.com/v1', ['PodMonitor', 'ServiceMonitor']],
  [
    'networking.istio.io/v1',
    ['Gateway', 'ServiceEntry', 'Sidecar', 'VirtualService'],
  ],
  ['operators.coreos.com/v1', ['OperatorGroup']],
  [
    'operators.coreos.com/v1alpha1',
    ['CatalogSource', 'ClusterServiceVersion', 'InstallPlan', 'Subscription'],
  ],
  [
    'security.istio.io/v1',
    ['AuthorizationPolicy', 'PeerAuthentication', 'RequestAuthentication'],
  ],
  ['telemetry.istio.io/v1', ['Telemetry']],
];

const OPENSHIFT: Row[] = [
  ['quota.openshift.io/v1', ['ClusterResourceQuota'], 'Cluster'],
  ['user.openshift.io/v1', ['Group'], 'Cluster'],
];

const SHORT_NAMES: Record<string, string[] | undefined> = {
  ClusterServiceVersion: ['csv'],
};

/** A CRD that stores any fields. Nothing acts on its objects. */
export function schemalessCrd(
  apiVersion: string,
  kind: string,
  scope: 'Cluster' | 'Namespaced' = 'Namespaced',
): KubeObject {
  const plural = pluralOf(kind);
  const schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return standInCrd({ apiVersion, kind, plural, scope }, schema);
}

export function standInCrd(
  { apiVersion, kind, plural, scope }: Kind & { plural: string; scope: string },
  openAPIV3Schema: object,
  { hasStatusRoute = true } = {},
): KubeObject {
  const [group, version] = apiVersion.split('/');
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      labels: { 'berth.dev/stand-in': 'true' },
      // The API server asks this of every CRD in a `k8s.io` group.
      annotations: group.endsWith('.k8s.io')
        ? { 'api-approved.kubernetes.io': 'unapproved, a stand-in' }
        : undefined,
    },
    spec: {
      group,
      scope,
      names: { kind, plural, shortNames: SHORT_NAMES[kind] },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: hasStatusRoute ? { status: {} } : {},
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}

const crdsOf = (rows: Row[]) =>
  rows.flatMap(([apiVersion, kinds, scope]) =>
    kinds.map(kind => schemalessCrd(apiVersion, kind, scope)),
  );

/** Stand-ins for the kinds of Istio, cert-manager, Gateway API, Prometheus and OLM. */
export const thirdPartyCrds = () => crdsOf(THIRD_PARTY);

/** Stand-ins for OpenShift's quota and group kinds. */
export const openShiftCrds = () => crdsOf(OPENSHIFT);
