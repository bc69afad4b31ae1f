import type { Static } from '@sinclair/typebox';
import type { Resource } from '../Manifest';
import {
  Anything,
  Conditions,
  Count,
  Flag,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextMap,
} from '../schema/building-blocks';
import { conditionColumn, type KindDefinition } from '../schema/KindDefinition';
import { containerFields, Image } from './containerSchema';

/** Skiperator's fields that no renderer acts on. The CRD keeps them as they are, so installing it loses no data. */
export const UNSUPPORTED_FIELDS = [
  'accessPolicy',
  'authorizationSettings',
  'extraContainers',
  'filesFrom',
  'gcp',
  'idporten',
  'ingresses',
  'istioSettings',
  'maskinporten',
  'prometheus',
  'resourceLabels',
  'stateful',
] as const;

const unsupported = Object.fromEntries(
  UNSUPPORTED_FIELDS.map(field => [
    field,
    Anything({ description: "Stored, but refused by Berth's controller." }),
  ]),
) as Record<(typeof UNSUPPORTED_FIELDS)[number], ReturnType<typeof Anything>>;

export const ApplicationSpec = Struct({
  required: {
    image: Image,
    port: Count('The port that the application listens on.', { title: 'Port' }),
  },
  optional: {
    ...containerFields,
    replicas: Anything({
      description:
        'A number, or min, max, targetCpuUtilization and targetMemoryUtilization. The default is 2 to 5.',
    }),
    strategy: Struct(
      {
        optional: {
          type: OneOf(['RollingUpdate', 'Recreate'], {
            default: 'RollingUpdate',
          }),
        },
      },
      { default: {} },
    ),
    enablePDB: Flag('Whether the pods get a disruption budget.', {
      default: true,
    }),
    appProtocol: OneOf(['http', 'tcp', 'udp'], { default: 'http' }),
    labels: TextMap('Labels for every generated object.'),
    team: Text('The value of the label "team" on the pods.'),
    podSettings: Struct({
      optional: {
        annotations: TextMap(),
        terminationGracePeriodSeconds: Count(undefined, { default: 30 }),
        disablePodSpreadTopologyConstraints: Flag(undefined, {
          default: false,
        }),
      },
    }),
    priority: OneOf(['low', 'medium', 'high'], {
      default: 'medium',
      description: 'Stored, and without effect.',
    }),
    redirectToHTTPS: Flag('Whether ingresses redirect HTTP.', {
      default: true,
    }),
    routingProvider: OneOf(['Legacy', 'Standard'], {
      default: 'Legacy',
      description: 'How ingresses are routed.',
    }),
    ...unsupported,
  },
});

const SyncState = Struct({
  optional: { status: Text(), message: Text(), timestamp: Text() },
});

const ApplicationStatus = Struct({
  optional: {
    conditions: Conditions,
    summary: SyncState,
    subresources: MapOf(SyncState),
    accessPolicies: Text(),
    applicationKind: Text(),
    migrationStartedAt: Text(undefined, { format: 'date-time' }),
  },
});

export type Application = Resource<Static<typeof ApplicationSpec>> & {
  status?: Static<typeof ApplicationStatus>;
};

export const APPLICATION = {
  apiVersion: 'skiperator.kartverket.no/v1alpha1',
  kind: 'Application',
};

export const applicationDefinition: KindDefinition = {
  ...APPLICATION,
  plural: 'applications',
  singular: 'application',
  shortNames: ['app'],
  scope: 'Namespaced',
  description:
    'A long-running workload, with its Service, autoscaler and disruption budget.',
  spec: ApplicationSpec,
  status: ApplicationStatus,
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    conditionColumn('Status', 'Ready', 'reason'),
    { name: 'AccessPolicies', jsonPath: '.status.accessPolicies', priority: 1 },
    { name: 'Routing', jsonPath: '.spec.routingProvider' },
    { name: 'WorkloadType', jsonPath: '.status.applicationKind' },
  ],
};
