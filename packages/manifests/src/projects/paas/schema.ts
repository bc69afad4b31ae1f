import { Type, type Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import {
  Conditions,
  Flag,
  MapOf,
  QuantityMap,
  Struct,
  Text,
  TextList,
  TextMap,
} from '../../core/schema/building-blocks';
import {
  HEALTH_COLUMNS,
  HealthSchema,
  type HealthStatus,
} from '../../core/schema/healthStatus';
import {
  conditionColumn,
  type KindDefinition,
} from '../../core/schema/KindDefinition';

export const Secrets = TextMap('Sealed SSH keys, by repository URL.');

export const PaasSpec = Struct({
  required: {
    quota: QuantityMap(
      'One budget for all of the namespaces that belong to no capability.',
    ),
  },
  optional: {
    namespaces: MapOf(
      Struct({
        optional: {
          groups: TextList(
            'The keys of the groups with access. Empty means all.',
          ),
          secrets: Secrets,
        },
      }),
      { description: 'Each entry becomes the namespace <paas>-<key>.' },
    ),
    groups: MapOf(
      Struct({
        optional: {
          query: Text(
            'A group of the cluster, by its name or its LDAP distinguished name. It overrides users.',
          ),
          users: TextList('Users of the cluster.'),
          roles: TextList(
            'Keys of the rolemappings of the PaasConfig. Empty means "default".',
          ),
        },
      }),
      { description: 'Who has access.' },
    ),
    capabilities: MapOf(
      Struct({
        optional: {
          custom_fields: TextMap(
            'Values for the fields that the PaasConfig declares.',
          ),
          quota: QuantityMap(
            'Overrides the default quota of the capability, key by key.',
          ),
          secrets: Secrets,
          extra_permissions: Flag(
            'Asks for the extra permissions of the capability.',
          ),
        },
      }),
      { description: 'The capabilities that are switched on.' },
    ),
    secrets: Secrets,
    requestor: Text('Deprecated. Who asked for the Paas.'),
    managedByPaas: Text('Deprecated. The Paas that manages this one.'),
  },
});

const Amounts = { allowed: TextMap(), used: TextMap() };

const Budget = Struct({
  required: {
    name: Text(),
    ...Amounts,
    namespaces: Type.Array(Struct({ required: { name: Text(), ...Amounts } })),
  },
  optional: {
    pooled: Flag(
      'Shared with other Paases. The amounts are those of this one.',
    ),
  },
});

export type BudgetStatus = Static<typeof Budget>;
export type Paas = Resource<
  Static<typeof PaasSpec>,
  {
    health?: HealthStatus;
    budgets?: BudgetStatus[];
    rolemappings?: Record<string, string[]>;
  }
>;

export const PAAS: Kind<Paas> = {
  apiVersion: 'cpet.belastingdienst.nl/v1alpha2',
  kind: 'Paas',
};

/** On every object of a Paas, with its name as the value. */
export const PAAS_LABEL = 'cpet.belastingdienst.nl/managed-by-paas';

export const paasDefinition = {
  ...PAAS,
  plural: 'paas',
  singular: 'paas',
  scope: 'Cluster',
  description:
    'A project: namespaces, their quota, the groups with access, and capabilities.',
  spec: PaasSpec,
  status: Struct({
    optional: {
      conditions: Conditions,
      health: HealthSchema,
      budgets: Type.Array(Budget, {
        description: 'Used against allowed, in total and by namespace.',
      }),
      rolemappings: MapOf(TextList(), {
        description:
          'The ClusterRoles that its roles stood for when it was last valid.',
      }),
    },
  }),
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    { ...conditionColumn('Message', 'Ready', 'message'), priority: 1 },
    ...HEALTH_COLUMNS,
  ],
  finalizer: 'paas.cpet.belastingdienst.nl/finalizer',
  labelsOf: ({ metadata }) => ({ [PAAS_LABEL]: metadata.name }),
  webhooks: { validate: ['CREATE', 'UPDATE', 'DELETE'] },
} satisfies KindDefinition;
