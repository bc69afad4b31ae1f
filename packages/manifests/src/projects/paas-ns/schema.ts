import type { Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import { PAAS, Secrets } from '../paas/schema';
import {
  Conditions,
  Struct,
  Text,
  TextList,
} from '../../core/schema/building-blocks';
import {
  conditionColumn,
  type KindDefinition,
} from '../../core/schema/KindDefinition';

const PaasNsSpec = Struct({
  optional: {
    paas: Text(
      'Deprecated, and without effect. The Paas is that of the namespace.',
      { minLength: 1 },
    ),
    groups: TextList(
      "The keys of the Paas's groups with access. Empty means all.",
    ),
    secrets: Secrets,
  },
});

export type PaasNs = Omit<Resource<unknown>, 'spec'> & {
  spec?: Static<typeof PaasNsSpec>;
};

export const PAAS_NS: Kind<PaasNs> = {
  apiVersion: PAAS.apiVersion,
  kind: 'PaasNS',
};

export const paasNsDefinition = {
  ...PAAS_NS,
  plural: 'paasns',
  singular: 'paasns',
  shortNames: ['pns'],
  scope: 'Namespaced',
  description: 'Asks, from a namespace of a Paas, for one more: <paas>-<name>.',
  spec: PaasNsSpec,
  specIsOptional: true,
  status: Struct({ optional: { conditions: Conditions } }),
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    { ...conditionColumn('Message', 'Ready', 'message'), priority: 1 },
  ],
  webhooks: { validate: ['CREATE', 'UPDATE', 'DELETE'] },
} satisfies KindDefinition;
