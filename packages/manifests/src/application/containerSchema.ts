import { Type, type Static } from '@sinclair/typebox';
import {
  Count,
  Flag,
  IntOrString,
  OneOf,
  QuantityMap,
  Struct,
  Text,
  TextList,
} from '../schema/building-blocks';

const Port = Struct(
  {
    required: {
      name: Text(undefined, { maxLength: 63 }),
      port: Count(),
      protocol: OneOf(['TCP', 'UDP', 'SCTP']),
    },
  },
  {
    'x-kubernetes-validations': [
      {
        rule: "self.name != 'main' && self.name != 'istio-metrics'",
        message: "port names 'main' and 'istio-metrics' are reserved",
      },
    ],
  },
);

const KeyReference = Struct({
  required: { key: Text() },
  optional: { name: Text(), optional: Flag() },
});

const EnvVar = Struct({
  required: { name: Text() },
  optional: {
    value: Text(),
    valueFrom: Struct({
      optional: {
        configMapKeyRef: KeyReference,
        secretKeyRef: KeyReference,
        fieldRef: Struct({
          required: { fieldPath: Text() },
          optional: { apiVersion: Text() },
        }),
        resourceFieldRef: Struct({
          required: { resource: Text() },
          optional: { containerName: Text(), divisor: IntOrString() },
        }),
      },
    }),
  },
});

const ProbeSchema = Struct({
  required: { path: Text(), port: IntOrString() },
  optional: {
    initialDelay: Count('Seconds before the first check.', { default: 0 }),
    timeout: Count('Seconds until a check has failed.', { default: 1 }),
    period: Count('Seconds between checks.', { default: 10 }),
    successThreshold: Count(undefined, { default: 1 }),
    failureThreshold: Count(undefined, { default: 3 }),
  },
});

export type Probe = Static<typeof ProbeSchema>;

export const Image = Text(
  'The container image, such as registry.example.com/shop/web:1.4.2.',
  { title: 'Image' },
);

/** The optional fields that describe a container, on every kind that has one. */
export const containerFields = {
  command: TextList("Replaces the image's entry point."),
  env: Type.Array(EnvVar),
  envFrom: Type.Array(
    Struct({ optional: { configMap: Text(), secret: Text() } }),
  ),
  additionalPorts: Type.Array(Port),
  resources: Struct({
    optional: { limits: QuantityMap(), requests: QuantityMap() },
  }),
  liveness: ProbeSchema,
  readiness: ProbeSchema,
  startup: ProbeSchema,
};
