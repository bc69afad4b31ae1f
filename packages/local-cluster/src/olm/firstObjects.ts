import type { KubeObject } from '@berth/kube';
import {
  CATALOG_SOURCE,
  CSV,
  KINDS,
  OPERATOR_GROUP,
  PACKAGE_MANIFEST,
} from '@berth/manifests';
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

const [PACKAGES_GROUP, PACKAGES_VERSION] =
  PACKAGE_MANIFEST.apiVersion.split('/');

/** OLM installs its package server as an operator. Here it has no pods, since the stand-in serves the packages. */
const PACKAGE_SERVER = {
  ...CSV,
  metadata: { name: 'packageserver', namespace: GLOBAL_NAMESPACE },
  spec: {
    displayName: 'Package Server',
    version: '0.1.0',
    installModes: [{ type: 'OwnNamespace', supported: true }],
    install: { strategy: 'deployment', spec: { deployments: [] } },
    apiservicedefinitions: {
      owned: [
        {
          name: 'packagemanifests',
          group: PACKAGES_GROUP,
          version: PACKAGES_VERSION,
          kind: PACKAGE_MANIFEST.kind,
        },
      ],
    },
  },
};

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
    ...OPERATOR_GROUP,
    metadata: { name: 'olm-operators', namespace: GLOBAL_NAMESPACE },
    spec: { targetNamespaces: [GLOBAL_NAMESPACE] },
  },
  PACKAGE_SERVER,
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
