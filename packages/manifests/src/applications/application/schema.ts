import { Type, type Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import {
  Anything,
  Count,
  Flag,
  IntOrString,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
  TextMap,
} from '../../core/schema/building-blocks';
import { routingFields } from '../ingress/schema';
import { Image } from '../workload/containerSchema';
import type { WorkloadStatus } from '../workload/statusSchema';
import {
  ISTIO_DEFAULTS,
  podFields,
  Telemetry,
  workloadFields,
} from '../workload/workloadSchema';
import { ExtraContainers } from './extraContainerSchema';
import { Stateful } from './statefulSchema';

const RETRIABLE = [409, 500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511];

const Retries = Struct({
  description: 'Retries failed requests that came in by an ingress.',
  optional: {
    attempts: Count('How many times to try again. The default is 2.', {
      minimum: 1,
    }),
    perTryTimeout: Text('How long each try may take, such as 500ms or 2s.', {
      pattern: '^(([0-9]+([.][0-9]*)?|[.][0-9]+)(ns|us|µs|ms|s|m|h))+$',
      maxLength: 64,
    }),
    retryOnHttpResponseCodes: Type.Array(
      IntOrString({
        enum: [...RETRIABLE, ...RETRIABLE.map(String), '5xx', 'retriable-4xx'],
      }),
      { description: 'The answers to retry, besides failed connections.' },
    ),
  },
});

const amount = (description: string) =>
  Count(description, { minimum: 0, maximum: 2 ** 31 - 1 });

export const ReplicaCount = amount('A fixed number of pods.');

/** The form of `spec.replicas` that autoscales. The CRD admits anything there. */
export const ReplicaRange = Struct({
  optional: {
    min: amount('The fewest pods. The default is 2, and 0 stops the app.'),
    max: amount('The most pods. The default is 5.'),
    targetCpuUtilization: amount(
      'Adds pods above this percentage of the requested CPU.',
    ),
    targetMemoryUtilization: amount(
      'Adds pods above this percentage of the requested memory.',
    ),
  },
});

const login = (name: string) =>
  Anything({
    description: `Login with ${name}. It needs Digdirator and Istio.`,
  });

const isStateful = (spec: string) =>
  `(has(${spec}.stateful) && has(${spec}.stateful.enabled) && ${spec}.stateful.enabled)`;

export const ApplicationSpec = Struct({
  required: {
    image: Image,
    port: Count('The port that the application listens on.', {
      title: 'Port',
    }),
  },
  optional: {
    ingresses: Type.Array(Type.String(), {
      description:
        'The hostnames that lead to it from outside. Write host+secret to use a certificate of your own.',
      maxItems: 100,
    }),
    replicas: Anything({
      description:
        'A number, or min, max, targetCpuUtilization and targetMemoryUtilization. The default is 2 to 5, by CPU.',
    }),
    ...podFields,
    ...workloadFields,
    ...routingFields,
    strategy: Struct({
      default: {},
      description: 'How a new version is rolled out.',
      optional: {
        type: OneOf(['RollingUpdate', 'Recreate'], {
          default: 'RollingUpdate',
          description:
            'RollingUpdate replaces pods a few at a time. Recreate stops all of them first.',
        }),
      },
    }),
    enablePDB: Flag('Keeps some pods running while nodes are drained.', {
      default: true,
      title: 'Disruption budget',
    }),
    appProtocol: OneOf(['http', 'tcp', 'udp'], {
      default: 'http',
      description: 'What is spoken on the port.',
    }),
    resourceLabels: MapOf(TextMap(), {
      description:
        'Labels for the generated objects of one kind, such as Deployment or Pod.',
    }),
    authorizationSettings: Struct({
      description:
        'Paths under /actuator are closed to the ingresses unless opened here.',
      optional: {
        allowAll: Flag('Opens all of /actuator.', { default: false }),
        allowList: TextList('The paths under /actuator to open.'),
      },
    }),
    istioSettings: Struct({
      description: 'Settings for the mesh.',
      default: ISTIO_DEFAULTS,
      optional: { telemetry: Telemetry, retries: Retries },
    }),
    extraContainers: ExtraContainers,
    stateful: Stateful,
    idporten: login('ID-porten'),
    maskinporten: login('Maskinporten'),
  },
  'x-kubernetes-validations': [
    {
      rule: `${isStateful('self')} == ${isStateful('oldSelf')}`,
      message:
        'stateful.enabled cannot be changed; delete the Application and create it again',
    },
    {
      rule: "!has(self.routingProvider) || self.routingProvider != 'Standard' || !has(self.istioSettings) || !has(self.istioSettings.retries)",
      message:
        'istioSettings.retries cannot be used with routingProvider Standard',
    },
    {
      rule: '!has(self.extraContainers) || self.extraContainers.all(c, !has(c.ingressPort) || c.ingressPort != self.port)',
      message: "an extra container's ingressPort must differ from spec.port",
    },
  ],
});

export type Application = Resource<
  Static<typeof ApplicationSpec>,
  WorkloadStatus
>;

export const APPLICATION: Kind<Application, 'Application'> = {
  apiVersion: 'skiperator.kartverket.no/v1alpha1',
  kind: 'Application',
};
