import { Type, type Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import {
  Conditions,
  Count,
  Flag,
  MapOf,
  OneOf,
  QuantityMap,
  Struct,
  Text,
  TextList,
  TextMap,
} from '../../core/schema/building-blocks';
import {
  conditionColumn,
  type KindDefinition,
} from '../../core/schema/KindDefinition';
import { DecryptKeysSchema, type DecryptKeys } from './keysSchema';

const DEPRECATED = 'Deprecated, and without effect.';

const CustomField = Struct({
  optional: {
    validation: Text(
      'An RE2 regular expression that the value must contain a match of.',
    ),
    default: Text('The value for a Paas that gives none.'),
    template: Text('A Go template that computes the value.'),
    required: Flag(
      'Whether every Paas with this capability must give a value.',
    ),
  },
});

const Capability = Struct({
  required: {
    quotas: Struct({
      description:
        'With no amounts, the capability is external: it is generated for Argo CD and gets no namespace.',
      optional: {
        clusterwide: Flag('Whether all Paases share one pool.', {
          default: false,
        }),
        ratio: Type.Number({
          minimum: 0,
          maximum: 1,
          description: 'The part of the summed demand that the pool grants.',
        }),
        defaults: QuantityMap('The quota of a Paas that gives none.'),
        min: QuantityMap('The least that the pool holds.'),
        max: QuantityMap('The most that the pool holds.'),
      },
    }),
  },
  optional: {
    applicationset: Text(DEPRECATED),
    custom_fields: MapOf(CustomField, {
      description: 'The parameters that Argo CD receives.',
    }),
    default_permissions: MapOf(TextList(), {
      description: 'ClusterRoles for each ServiceAccount.',
    }),
    extra_permissions: MapOf(TextList(), {
      description: 'More ClusterRoles, for a Paas that asks for them.',
    }),
  },
});

/** The keys of `templating` whose templates give labels. */
export const LABEL_SETS = [
  'clusterQuotaLabels',
  'groupLabels',
  'namespaceLabels',
  'roleBindingLabels',
] as const;

export const PaasConfigSpec = Struct({
  required: {
    decryptKeySecret: Struct({
      description: 'The Secret with the private keys that open sealed secrets.',
      required: {
        name: Text(undefined, { minLength: 1 }),
        namespace: Text(undefined, { minLength: 1 }),
      },
    }),
  },
  optional: {
    capabilities: MapOf(Capability, {
      description: 'What a Paas can switch on.',
    }),
    rolemappings: MapOf(TextList(), {
      description:
        'ClusterRoles for each role key. A group without roles gets "default".',
    }),
    quota_label: Text('The namespace label that names its quota.', {
      default: 'clusterquotagroup',
    }),
    maxAllowedSubmittedQuota: Struct({
      optional: { maxQuota: QuantityMap('The most that a Paas may ask for.') },
    }),
    feature_flags: Struct({
      optional: {
        group_user_management: OneOf(['allow', 'warn', 'block'], {
          default: 'allow',
          description: 'Whether a group may list users.',
        }),
      },
    }),
    validations: MapOf(TextMap(), {
      description: 'RE2 regular expressions, by kind and then by field.',
    }),
    templating: Struct({
      optional: {
        genericCapabilityFields: TextMap(
          'Go templates whose results join every generator element.',
        ),
        clusterQuotaLabels: TextMap(),
        groupLabels: TextMap(),
        namespaceLabels: TextMap(),
        roleBindingLabels: TextMap(),
      },
    }),
    debug: Flag(undefined, { default: false }),
    components_debug: MapOf(Flag()),
    requestor_label: Text(DEPRECATED, { default: 'requestor' }),
    managed_by_label: Text(DEPRECATED, {
      default: 'argocd.argoproj.io/managed-by',
    }),
    managed_by_suffix: Text(DEPRECATED, { default: 'argocd' }),
    clusterwide_argocd_namespace: Text(DEPRECATED),
  },
});

export type PaasConfig = Resource<
  Static<typeof PaasConfigSpec>,
  { decryptKeys?: DecryptKeys }
>;
export type CapabilityConfig = Static<typeof Capability>;

export const PAAS_CONFIG: Kind<PaasConfig> = {
  apiVersion: 'cpet.belastingdienst.nl/v1alpha2',
  kind: 'PaasConfig',
};

export const paasConfigDefinition = {
  ...PAAS_CONFIG,
  plural: 'paasconfig',
  singular: 'paasconfig',
  scope: 'Cluster',
  description: 'The rules for every Paas of the cluster. There is one.',
  spec: PaasConfigSpec,
  status: Struct({
    optional: {
      conditions: Conditions,
      failingProjects: Count('How many Paases are invalid under it.'),
      heldNamespaces: Count(
        'How many namespaces it would delete, and that wait for an administrator to acknowledge that.',
      ),
      decryptKeys: DecryptKeysSchema,
    },
  }),
  columns: [
    conditionColumn('Active', 'Active', 'status'),
    { name: 'Failing', type: 'integer', jsonPath: '.status.failingProjects' },
    { name: 'Held', type: 'integer', jsonPath: '.status.heldNamespaces' },
  ],
  finalizer: 'paasconfig.cpet.belastingdienst.nl/finalizer',
  webhooks: { validate: ['CREATE', 'UPDATE'] },
} satisfies KindDefinition;
