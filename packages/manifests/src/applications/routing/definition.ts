import { conditionColumn } from '../../core/schema/KindDefinition';
import { HEALTH_COLUMNS } from '../../core/schema/healthStatus';
import type { DeployableTypeOf } from '../deployable/DeployableType';
import { guardedHost } from '../guardrails/guardedValues';
import { HOST_KINDS, KINDS } from '../../core/kinds';
import { routingLabels } from '../workload/labels';
import { StatusSchema } from '../workload/statusSchema';
import { checkRoutingTargets, planRouting } from './renderRouting';
import { ROUTING, RoutingSpec, type Routing } from './schema';
import { validateRouting } from './validateRouting';

export const routingDefinition: DeployableTypeOf<
  Routing & { kind: 'Routing' }
> = {
  ...ROUTING,
  plural: 'routings',
  singular: 'routing',
  shortNames: ['routing'],
  scope: 'Namespaced',
  description: 'Sends the paths of one hostname to several Applications.',
  spec: RoutingSpec,
  status: StatusSchema,
  selectableFields: ['.spec.routingProvider'],
  columns: [
    conditionColumn('Ready', 'Ready', 'status'),
    conditionColumn('Status', 'Ready', 'reason'),
    { name: 'Routing', jsonPath: '.spec.routingProvider' },
    ...HEALTH_COLUMNS,
  ],
  finalizer: 'skiperator.kartverket.no/shared-routing-cleanup',
  labelsOf: routingLabels,
  makes: [...HOST_KINDS, KINDS.networkPolicy],
  validate: validateRouting,
  missing: checkRoutingTargets,
  plan: planRouting,
  guarded: ({ hostname }) => [guardedHost('spec.hostname', hostname)],
  summary: ({ hostname }) => ({ hosts: [hostname] }),
  form: {
    title: 'Routing',
    about: 'One hostname for several applications',
    first: ['hostname', 'routes'],
    blank: { routes: [{ pathPrefix: '/' }] },
    fillers: { hostname: 'host.example.com' },
  },
};
