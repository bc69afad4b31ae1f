import { conditionColumn } from '../../core/schema/KindDefinition';
import { HEALTH_COLUMNS } from '../../core/schema/healthStatus';
import type { DeployableTypeOf } from '../deployable/DeployableType';
import {
  guardedHost,
  guardedImage,
  guardedInPod,
} from '../guardrails/guardedValues';
import { HOST_KINDS, KINDS, POD_KINDS } from '../../core/kinds';
import { missingForLogins } from '../login/loginsOf';
import { configReferencesOf } from '../workload/configReferences';
import { STARTING_RESOURCES } from '../workload/containerSchema';
import { applicationLabels } from '../workload/labels';
import { StatusSchema } from '../workload/statusSchema';
import { applicationWriteBack } from '../workload/writeBack';
import { planApplication } from './renderApplication';
import { APPLICATION, ApplicationSpec, type Application } from './schema';
import { validateApplication } from './validateApplication';

export const applicationDefinition: DeployableTypeOf<
  Application & { kind: 'Application' }
> = {
  ...APPLICATION,
  plural: 'applications',
  singular: 'application',
  shortNames: ['app'],
  scope: 'Namespaced',
  description:
    'A long-running workload, with its Service, scaling, network policy and ingresses.',
  spec: ApplicationSpec,
  status: StatusSchema,
  selectableFields: ['.spec.routingProvider'],
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    conditionColumn('Status', 'Ready', 'reason'),
    { name: 'AccessPolicies', jsonPath: '.status.accessPolicies', priority: 1 },
    { name: 'Routing', jsonPath: '.spec.routingProvider' },
    { name: 'WorkloadType', jsonPath: '.status.applicationKind' },
    ...HEALTH_COLUMNS,
  ],
  finalizer: 'skip.statkart.no/finalizer',
  labelsOf: applicationLabels,
  makes: [
    ...POD_KINDS,
    ...HOST_KINDS,
    KINDS.deployment,
    KINDS.statefulSet,
    KINDS.service,
    KINDS.autoscaler,
    KINDS.disruptionBudget,
    KINDS.peerAuthentication,
    KINDS.authorizationPolicy,
    KINDS.requestAuthentication,
    KINDS.idportenClient,
    KINDS.maskinportenClient,
    KINDS.serviceMonitor,
  ],
  validate: validateApplication,
  missing: missingForLogins,
  plan: planApplication,
  writeBack: applicationWriteBack,
  uses: configReferencesOf,
  guarded: ({ extraContainers = [], ingresses = [], ...spec }) =>
    guardedInPod(spec, {
      images: extraContainers.flatMap(({ image }, index) =>
        guardedImage(`spec.extraContainers.${index}.image`, image),
      ),
      hosts: ingresses.map((entry, index) =>
        guardedHost(`spec.ingresses.${index}`, entry),
      ),
    }),
  summary: ({ image, ingresses }) => ({ image, hosts: ingresses }),
  form: {
    title: 'Application',
    about: 'An image that keeps running',
    first: ['image', 'port'],
    blank: { resources: STARTING_RESOURCES },
    fillers: { image: 'image', port: 1 },
  },
};
