import type { Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import {
  Count,
  Flag,
  OneOf,
  Struct,
  Text,
} from '../../core/schema/building-blocks';
import { Image } from '../workload/containerSchema';
import type { WorkloadStatus } from '../workload/statusSchema';
import {
  ISTIO_DEFAULTS,
  podFields,
  Telemetry,
  workloadFields,
} from '../workload/workloadSchema';

const containerGroup = {
  ...podFields,
  restartPolicy: OneOf(['OnFailure', 'Never'], {
    default: 'Never',
    description:
      'After a failure, OnFailure restarts the container and Never starts a new pod.',
  }),
};

/** Directly under `spec` in v1beta1, and under `spec.container` in v1alpha1. */
export const CONTAINER_GROUP = ['image', ...Object.keys(containerGroup)];

const jobFields = {
  cron: Struct({
    description:
      'Runs it on a schedule. Without this, it runs once. It cannot be added or removed later.',
    required: {
      schedule: Text('When to run, in cron format, such as 0 3 * * *.'),
    },
    optional: {
      timeZone: Text('The time zone of the schedule, such as Europe/Oslo.'),
      suspend: Flag('Starts no new runs.'),
      startingDeadlineSeconds: Count(
        'Skips a run that cannot start within this many seconds.',
        { format: 'int64' },
      ),
      allowConcurrency: OneOf(['Allow', 'Forbid', 'Replace'], {
        default: 'Allow',
        description: 'What to do if the last run has not ended.',
      }),
    },
  }),
  job: Struct({
    description: 'Limits for each run.',
    optional: {
      activeDeadlineSeconds: Count('Stops a run after this many seconds.', {
        format: 'int64',
      }),
      backoffLimit: Count('How many times to try again. The default is 6.'),
      suspend: Flag('Holds the run, and stops its pod.'),
      ttlSecondsAfterFinished: Count(
        'Seconds to keep a finished run and its logs. The default is a week.',
      ),
    },
  }),
  ...workloadFields,
  istioSettings: Struct({
    description: 'Settings for the mesh.',
    default: ISTIO_DEFAULTS,
    optional: { telemetry: Telemetry },
  }),
};

const CRON_STAYS = {
  rule: 'has(self.cron) == has(oldSelf.cron)',
  message:
    'cron cannot be added or removed; delete the SKIPJob and create it again',
};

const staysWithoutCron = (field: string) => ({
  rule: `has(self.cron) || (has(self.${field}) ? has(oldSelf.${field}) && self.${field} == oldSelf.${field} : !has(oldSelf.${field}))`,
  message: `${field} is immutable on a job without cron; delete the SKIPJob and create it again`,
});

export const SkipJobSpec = Struct({
  required: { image: Image },
  optional: { ...jobFields, ...containerGroup },
  'x-kubernetes-validations': [
    CRON_STAYS,
    ...CONTAINER_GROUP.map(staysWithoutCron),
  ],
});

export const SkipJobV1alpha1Spec = Struct({
  required: {
    container: Struct({
      description: 'What to run.',
      required: { image: Image },
      optional: containerGroup,
    }),
  },
  optional: jobFields,
  'x-kubernetes-validations': [CRON_STAYS, staysWithoutCron('container')],
});

export type SkipJob = Resource<Static<typeof SkipJobSpec>, WorkloadStatus>;

export const SKIP_JOB: Kind<SkipJob, 'SKIPJob'> = {
  apiVersion: 'skiperator.kartverket.no/v1beta1',
  kind: 'SKIPJob',
};

export const SKIP_JOB_V1ALPHA1 = {
  ...SKIP_JOB,
  apiVersion: 'skiperator.kartverket.no/v1alpha1',
};
