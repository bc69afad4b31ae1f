import { Type, type Static } from '@sinclair/typebox';
import {
  Conditions,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
} from '../../core/schema/building-blocks';
import { HealthSchema } from '../../core/schema/healthStatus';

const SyncStateSchema = Struct({
  optional: {
    status: Text('Pending, Progressing, Synced or Error.'),
    message: Text('What happened.'),
    timestamp: Text('When this last changed.'),
  },
});

const WarningSchema = Struct({
  required: {
    reason: Text('One word for the kind of problem.'),
    message: Text('The cause and the remedy.'),
  },
});

const RolloutSchema = Struct({
  description:
    'How its workload and hostnames stand, as far as their own status tells.',
  required: {
    health: OneOf(['Healthy', 'Progressing', 'Degraded', 'Suspended'], {
      description: "How the workload is doing, in Argo CD's words.",
    }),
    message: Text('Why.'),
  },
});

/** The status of an Application, a SKIPJob or a Routing. */
export const StatusSchema = Struct({
  optional: {
    conditions: Conditions,
    summary: SyncStateSchema,
    subresources: MapOf(SyncStateSchema, {
      description: 'Each generated object, as Kind[name].',
    }),
    accessPolicies: Text('Pending, Ready or InvalidConfig.'),
    applicationKind: Text('On an Application: Deployment or StatefulSet.'),
    migrationStartedAt: Text('When the move to Gateway API routing began.', {
      format: 'date-time',
    }),
    health: HealthSchema,
    rollout: RolloutSchema,
    hostnames: TextList('The hostnames that are routed to it.'),
    warnings: Type.Array(WarningSchema, {
      description: 'What was asked for and is not in force.',
    }),
  },
});

export type WorkloadStatus = Static<typeof StatusSchema>;
export type Rollout = Static<typeof RolloutSchema>;

/** The key of an object in `subresources`. The format is Skiperator's, which may have written the status. */
export const subresourceKey = (ref: { kind: string; name: string }) =>
  `${ref.kind}[${ref.name}]`;

export function subresourcesIn({ subresources = {} }: WorkloadStatus = {}) {
  return Object.entries(subresources).map(
    ([key, { status = '', message = '' }]) => {
      const [kind, name = ''] = key.split(/[[\]]/);
      return { kind, name, status, message };
    },
  );
}
