import type { CatalogImages, OperatorPackage } from './bundles';
import {
  descriptor,
  sampleBundle,
  type SampleKind,
  type SampleOperator,
} from './sampleBundle';

export const SAMPLE_IMAGE = 'registry.example.com/samples/catalog:1';

const UI = 'com.tectonic.ui';
const text = (description: string, more = {}) => ({
  type: 'string',
  description,
  ...more,
});
const intOrString = {
  anyOf: [{ type: 'integer' }, { type: 'string' }],
  'x-kubernetes-int-or-string': true,
};
const quantities = { type: 'object', additionalProperties: intOrString };
const replicas = {
  type: 'integer',
  minimum: 0,
  maximum: 9,
  default: 1,
  description: 'How many members to run.',
};
const REPLICAS = descriptor('replicas', 'Replicas', `${UI}:podCount`);

const STORE: SampleKind = {
  kind: 'KeyValueStore',
  displayName: 'Key-value store',
  description: 'A replicated store for sessions and cached results.',
  example: {
    name: 'sessions',
    spec: {
      replicas: 2,
      resources: { limits: { cpu: '250m', memory: '256Mi' } },
      storage: { size: '1Gi' },
    },
  },
  required: ['storage'],
  properties: {
    replicas,
    resources: {
      type: 'object',
      description: 'What each member may use.',
      properties: { limits: quantities, requests: quantities },
    },
    resourceQuota: {
      ...quantities,
      description: 'Limits for the whole store, such as keys or connections.',
    },
    storage: {
      type: 'object',
      required: ['size'],
      properties: {
        size: text('The disk of each member.', { pattern: '^[0-9]+[MGT]i$' }),
        className: text('Empty for the default class.'),
      },
    },
    eviction: text('Which keys go when the store is full.'),
    maxUnavailable: {
      ...intOrString,
      description: 'A number of members, or a percentage.',
    },
    config: text('Lines that are added to the configuration file.'),
    requirePassword: {
      type: 'boolean',
      description: 'Refuses clients without the password.',
    },
    password: text('What clients must send.'),
    backup: {
      type: 'object',
      description: 'Copies the data to either a bucket or a volume.',
      oneOf: [{ required: ['bucket'] }, { required: ['volume'] }],
      properties: {
        schedule: text('In cron syntax.', { default: '0 3 * * *' }),
        keep: { type: 'integer', minimum: 0, default: 7 },
        bucket: {
          type: 'object',
          required: ['url'],
          properties: {
            url: text('Such as s3://backups/sessions.'),
            secretName: text('Holds the credentials.'),
          },
        },
        volume: text('The name of a PersistentVolumeClaim.'),
      },
    },
  },
  specDescriptors: [
    REPLICAS,
    descriptor('resources', 'Resources', `${UI}:resourceRequirements`),
    descriptor('storage.size', 'Size', `${UI}:text`),
    descriptor(
      'storage.className',
      'Storage class',
      'io.kubernetes:StorageClass',
    ),
    descriptor(
      'eviction',
      'Eviction',
      `${UI}:select:oldest`,
      `${UI}:select:least-used`,
    ),
    descriptor('requirePassword', 'Require a password', `${UI}:booleanSwitch`),
    descriptor(
      'password',
      'Password',
      `${UI}:password`,
      `${UI}:fieldDependency:requirePassword:true`,
    ),
    descriptor(
      'backup.bucket.secretName',
      'Credentials',
      'io.kubernetes:Secret',
    ),
    descriptor('maxUnavailable', 'Most members down', `${UI}:advanced`),
  ],
};

function plainKind(
  kind: string,
  displayName: string,
  description: string,
): SampleKind {
  return {
    kind,
    displayName,
    description,
    properties: { replicas },
    example: { name: 'main', spec: { replicas: 1 } },
    specDescriptors: [REPLICAS],
  };
}

const SIGNER = plainKind(
  'Signer',
  'Signer',
  'Issues certificates inside a namespace.',
);

const KEY_VALUE: SampleOperator = {
  name: 'keyvalue',
  displayName: 'Key-Value Operator',
  summary: 'Runs replicated key-value stores, with backups.',
  category: 'Database',
  colour: '#1f6f8b',
  owns: STORE,
};

function onlyVersion(operator: SampleOperator): OperatorPackage {
  return {
    name: operator.name,
    channels: { stable: [sampleBundle(operator, '1.0.0')] },
  };
}

const [V1_0, V1_1, V2_0] = [
  sampleBundle(KEY_VALUE, '1.0.0'),
  sampleBundle(KEY_VALUE, '1.1.0', '1.0.0'),
  sampleBundle(KEY_VALUE, '2.0.0', '1.1.0'),
];

export const SAMPLE_IMAGES: CatalogImages = {
  [SAMPLE_IMAGE]: [
    {
      name: 'keyvalue',
      channels: { stable: [V1_0, V1_1], fast: [V1_1, V2_0] },
    },
    onlyVersion({
      name: 'queue',
      displayName: 'Queue Operator',
      summary: 'Runs message queues. It needs the Signer Operator.',
      category: 'Streaming & Messaging',
      colour: '#7b4397',
      owns: plainKind(
        'MessageQueue',
        'Message queue',
        'Passes messages between services.',
      ),
      requires: SIGNER,
    }),
    onlyVersion({
      name: 'signer',
      displayName: 'Signer Operator',
      summary: 'Issues certificates for other operators.',
      category: 'Security',
      colour: '#2e7d32',
      owns: SIGNER,
    }),
    onlyVersion({
      name: 'reports',
      displayName: 'Reports Operator',
      summary: 'Fails to install on purpose: its image cannot be pulled.',
      category: 'Monitoring',
      colour: '#b3422f',
      owns: plainKind('Report', 'Report', 'Renders a report on a schedule.'),
      modes: ['OwnNamespace'],
      fault: 'image-pull',
    }),
  ],
  'registry.example.com/samples/large:1': Array.from(
    { length: 500 },
    (_, index) =>
      onlyVersion({
        name: `filler-${index}`,
        displayName: `Filler ${index}`,
        summary: 'One of 500, to try a catalog of that size.',
        category: 'Filler',
        colour: `hsl(${(index * 47) % 360} 50% 35%)`,
        owns: plainKind(`Filler${index}`, `Filler ${index}`, 'Does nothing.'),
      }),
  ),
  'registry.example.com/samples/private:1': [
    onlyVersion({
      name: 'ledger',
      displayName: 'Ledger Operator',
      summary: 'Runs ledgers. It is found only in the private sample catalog.',
      category: 'Database',
      colour: '#8a6d1b',
      owns: plainKind('Ledger', 'Ledger', 'An append-only record.'),
    }),
  ],
};
