import type { KubeObject } from '@berth/kube';
import { CATALOG_SOURCE, KINDS, OPERATOR_GROUP } from '@berth/manifests';
import { GLOBAL_NAMESPACE } from './bundles';
import { SAMPLE_IMAGE } from './sampleCatalog';

function aggregatedRole(
  role: string,
  rules: [resources: string[], verbs: string[]][],
) {
  return {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: {
      name: `aggregate-olm-${role}`,
      labels: { [`rbac.authorization.k8s.io/aggregate-to-${role}`]: 'true' },
    },
    rules: rules.map(([resources, verbs]) => ({
      apiGroups: ['operators.coreos.com', 'packages.operators.coreos.com'],
      resources,
      verbs,
    })),
  };
}

const DELETABLE = [
  'catalogsources',
  'clusterserviceversions',
  'installplans',
  'subscriptions',
];

/** Installed once, so that what is deleted stays deleted. */
export const FIRST_OBJECTS: KubeObject[] = [
  aggregatedRole('view', [
    [
      [
        ...DELETABLE,
        'operatorgroups',
        'packagemanifests',
        'packagemanifests/icon',
      ],
      ['get', 'list', 'watch'],
    ],
  ]),
  aggregatedRole('edit', [
    [['subscriptions'], ['create', 'update', 'patch']],
    [DELETABLE, ['delete']],
  ]),
  { ...KINDS.namespace, metadata: { name: 'operators' } },
  {
    ...OPERATOR_GROUP,
    metadata: { name: 'global-operators', namespace: 'operators' },
  },
  { ...KINDS.namespace, metadata: { name: GLOBAL_NAMESPACE } },
  {
    ...CATALOG_SOURCE,
    metadata: { name: 'samples', namespace: GLOBAL_NAMESPACE },
    spec: {
      sourceType: 'grpc',
      image: SAMPLE_IMAGE,
      displayName: 'Samples (OLM stand-in)',
      publisher: 'Berth',
    },
  },
];
