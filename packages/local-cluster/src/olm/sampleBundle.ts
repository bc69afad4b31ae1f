import { CSV, CSV_PROPERTIES } from '@berth/manifests';
import { SIMULATE_ANNOTATION } from '../simulated-node/pod';
import { standInCrd } from '../standInCrds';
import type { Api, Bundle } from './bundles';

export const SAMPLE_GROUP = 'samples.berth.dev';

export interface SampleKind {
  kind: string;
  displayName: string;
  description: string;
  /** The schemas of the fields of `spec`. */
  properties: Record<string, object>;
  required?: string[];
  example: { name: string; spec: object };
  specDescriptors?: object[];
}

export interface SampleOperator {
  name: string;
  displayName: string;
  summary: string;
  category: string;
  /** Of its icon. */
  colour: string;
  owns: SampleKind;
  requires?: SampleKind;
  /** A dependency on a package, whatever its kinds. */
  requiresPackage?: string;
  modes?: string[];
  /** What the simulated node does to its pod. */
  fault?: string;
}

const MODES = [
  'AllNamespaces',
  'OwnNamespace',
  'SingleNamespace',
  'MultiNamespace',
];

export function descriptor(
  path: string,
  displayName: string,
  ...urns: string[]
) {
  return {
    path,
    displayName,
    'x-descriptors': urns.map(urn => `urn:alm:descriptor:${urn}`),
  };
}

const STATUS_DESCRIPTORS = [
  descriptor('phase', 'Phase', 'io.kubernetes.phase'),
  descriptor('members', 'Members', 'com.tectonic.ui:podStatuses'),
  descriptor('serviceName', 'Service', 'io.kubernetes:Service'),
  descriptor('dashboard', 'Dashboard', 'org.w3:link'),
];

/** One version of a made-up operator with one kind. */
export function sampleBundle(
  operator: SampleOperator,
  version: string,
  replaces?: string,
): Bundle {
  const {
    name,
    displayName,
    summary,
    owns,
    requires,
    modes = MODES,
  } = operator;
  const example = {
    apiVersion: `${SAMPLE_GROUP}/v1`,
    kind: owns.kind,
    metadata: { name: owns.example.name },
    spec: owns.example.spec,
  };
  const owned = {
    ...apiOf(owns),
    description: owns.description,
    resources: ['StatefulSet', 'Service', 'Pod'].map(kind => ({
      kind,
      name: '',
      version: 'v1',
    })),
    specDescriptors: owns.specDescriptors,
    statusDescriptors: STATUS_DESCRIPTORS,
  };
  return {
    objects: [crdOf(owns)],
    csv: {
      ...CSV,
      metadata: {
        name: `${name}.v${version}`,
        annotations: {
          description: summary,
          categories: operator.category,
          capabilities: 'Seamless Upgrades',
          'alm-examples': JSON.stringify([example]),
          [CSV_PROPERTIES]: propertiesOf(operator, version),
        },
      },
      spec: {
        displayName,
        version,
        replaces: replaces && `${name}.v${replaces}`,
        description: `${summary}\n\n## A stand-in\n\nThis operator is made up for the demo. **No container runs**: the local cluster gives each \`${owns.kind}\` simulated pods and a status.`,
        keywords: [name, 'sample'],
        provider: { name: 'Berth samples' },
        icon: [iconOf(operator)],
        installModes: MODES.map(type => ({
          type,
          supported: modes.includes(type),
        })),
        customresourcedefinitions: {
          owned: [owned],
          required: requires && [apiOf(requires)],
        },
        install: { strategy: 'deployment', spec: installOf(operator, version) },
      },
    },
  };
}

function propertiesOf(
  { name, requiresPackage }: SampleOperator,
  version: string,
): string {
  const properties = [
    { type: 'olm.package', value: { packageName: name, version } },
    requiresPackage && {
      type: 'olm.package.required',
      value: { packageName: requiresPackage, versionRange: '>=1.0.0' },
    },
  ];
  return JSON.stringify({ properties: properties.filter(Boolean) });
}

function apiOf({
  kind,
  displayName,
}: SampleKind): Api & { displayName: string } {
  const name = `${kind.toLowerCase()}s.${SAMPLE_GROUP}`;
  return { name, version: 'v1', kind, displayName };
}

function crdOf(sample: SampleKind) {
  const { kind, properties, required, description } = sample;
  const [plural] = apiOf(sample).name.split('.');
  const apiVersion = `${SAMPLE_GROUP}/v1`;
  return standInCrd(
    { apiVersion, kind, plural, scope: 'Namespaced' },
    {
      type: 'object',
      description,
      required: ['spec'],
      properties: {
        spec: { type: 'object', properties, required },
        status: {
          type: 'object',
          'x-kubernetes-preserve-unknown-fields': true,
        },
      },
    },
  );
}

function installOf(
  { name: packageName, fault }: SampleOperator,
  version: string,
) {
  const name = `${packageName}-operator`;
  const labels = { name };
  const image = `registry.example.com/samples/${name}:${version}`;
  const template = {
    metadata: {
      labels,
      annotations: fault && { [SIMULATE_ANNOTATION]: fault },
    },
    spec: {
      serviceAccountName: name,
      containers: [{ name: 'operator', image }],
    },
  };
  const verbs = ['get', 'list', 'watch', 'create', 'patch'];
  const rules = [
    { apiGroups: ['apps'], resources: ['statefulsets'], verbs },
    { apiGroups: [''], resources: ['services'], verbs },
  ];
  return {
    permissions: [{ serviceAccountName: name, rules }],
    clusterPermissions: [
      {
        serviceAccountName: name,
        rules: [
          {
            apiGroups: ['storage.k8s.io'],
            resources: ['storageclasses'],
            verbs: ['get', 'list'],
          },
        ],
      },
    ],
    deployments: [
      { name, spec: { selector: { matchLabels: labels }, template } },
    ],
  };
}

function iconOf({ colour, displayName }: SampleOperator) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><circle cx="20" cy="20" r="20" fill="${colour}"/><text x="20" y="28" font-family="sans-serif" font-size="22" text-anchor="middle" fill="#fff">${displayName[0]}</text></svg>`;
  return {
    mediatype: 'image/svg+xml',
    base64data: Buffer.from(svg).toString('base64'),
  };
}
