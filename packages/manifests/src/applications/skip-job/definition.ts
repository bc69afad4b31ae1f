import { conditionColumn } from '../../core/schema/KindDefinition';
import { HEALTH_COLUMNS } from '../../core/schema/healthStatus';
import type { DeployableTypeOf } from '../deployable/DeployableType';
import { guardedInPod } from '../guardrails/guardedValues';
import { KINDS, POD_KINDS } from '../../core/kinds';
import { configReferencesOf } from '../workload/configReferences';
import { STARTING_RESOURCES } from '../workload/containerSchema';
import { skipJobLabels } from '../workload/labels';
import { StatusSchema } from '../workload/statusSchema';
import { skipJobWriteBack } from '../workload/writeBack';
import { convertSkipJob } from './convertSkipJob';
import { planSkipJob } from './renderSkipJob';
import {
  CONTAINER_GROUP,
  SKIP_JOB,
  SKIP_JOB_V1ALPHA1,
  SkipJobSpec,
  SkipJobV1alpha1Spec,
  type SkipJob,
} from './schema';
import { validateSkipJob } from './validateSkipJob';

const accessPolicies = {
  name: 'AccessPolicies',
  jsonPath: '.status.accessPolicies',
};

export const skipJobDefinition: DeployableTypeOf<
  SkipJob & { kind: 'SKIPJob' }
> = {
  ...SKIP_JOB,
  plural: 'skipjobs',
  singular: 'skipjob',
  scope: 'Namespaced',
  description: 'A task that runs once, or on a schedule.',
  spec: SkipJobSpec,
  status: StatusSchema,
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    conditionColumn('Status', 'Ready', 'reason'),
    { ...accessPolicies, priority: 1 },
    ...HEALTH_COLUMNS,
  ],
  deprecatedVersion: {
    ...SKIP_JOB_V1ALPHA1,
    spec: SkipJobV1alpha1Spec,
    columns: [
      { name: 'Status', jsonPath: '.status.summary.status' },
      accessPolicies,
      ...HEALTH_COLUMNS,
    ],
    convert: convertSkipJob,
    fieldOf: field =>
      field.replace(/^spec\.(\w+)/, (whole, key) =>
        CONTAINER_GROUP.includes(key) ? `spec.container.${key}` : whole,
      ),
  },
  finalizer: 'skip.statkart.no/finalizer',
  webhooks: { mutate: ['CREATE', 'UPDATE'] },
  labelsOf: skipJobLabels,
  makes: [...POD_KINDS, KINDS.job, KINDS.cronJob, KINDS.podMonitor],
  validate: validateSkipJob,
  plan: planSkipJob,
  writeBack: skipJobWriteBack,
  uses: configReferencesOf,
  guarded: guardedInPod,
  summary: ({ image, cron }) => ({ image, schedule: cron?.schedule }),
  form: {
    title: 'Job',
    about: 'An image that runs once, or on a schedule',
    first: ['image', 'cron'],
    blank: { resources: STARTING_RESOURCES },
    fillers: { image: 'image' },
  },
};
