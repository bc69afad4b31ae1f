import { findingIf, type Finding } from '../../core/Manifest';
import { checkRequests } from '../../core/quantity/checkResources';
import { checkQuantities } from '../../core/quantity/quantity';
import { checkEnvironment } from './checkEnvironment';
import type { ContainerSpec } from './containerSchema';
import { parseImage, resemblesImage } from './image';

const PORT_NAME = /^(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/;
const PROBES = ['liveness', 'readiness', 'startup'] as const;
const SOURCES = [
  'configMap',
  'secret',
  'emptyDir',
  'persistentVolumeClaim',
] as const;

/** What no pod can be made from. */
export function checkContainer(
  field: string,
  { image, resources, filesFrom = [] }: ContainerSpec,
): Finding[] {
  return [
    ...(resemblesImage(image) ? [] : [notAnImage(field)]),
    ...checkQuantities(`${field}.resources.limits`, resources?.limits),
    ...checkQuantities(`${field}.resources.requests`, resources?.requests),
    ...filesFrom.flatMap((file, index) =>
      findingIf(
        SOURCES.filter(source => file[source]).length !== 1,
        `${field}.filesFrom.${index}`,
        'needs exactly one of configMap, secret, emptyDir and persistentVolumeClaim',
      ),
    ),
  ];
}

/** What would make the API server or a node refuse the pod. */
export function checkContainerLimits(
  field: string,
  container: ContainerSpec,
): Finding[] {
  const { image, additionalPorts = [], filesFrom = [], resources } = container;
  return [
    ...(resemblesImage(image) && !parseImage(image) ? [notAnImage(field)] : []),
    ...additionalPorts.flatMap(({ name, port }, index) => [
      ...checkPortName(`${field}.additionalPorts.${index}.name`, name),
      ...checkPortNumber(`${field}.additionalPorts.${index}.port`, port),
    ]),
    ...checkUnique(
      additionalPorts.map(({ name }) => name),
      index => `${field}.additionalPorts.${index}.name`,
    ),
    ...checkUnique(
      additionalPorts.map(({ port, protocol }) => `${port}/${protocol}`),
      index => `${field}.additionalPorts.${index}.port`,
    ),
    ...checkUnique(
      filesFrom.map(({ mountPath }) => mountPath),
      index => `${field}.filesFrom.${index}.mountPath`,
    ),
    ...PROBES.flatMap(probe => {
      const port = container[probe]?.port;
      const at = `${field}.${probe}.port`;
      return typeof port === 'string'
        ? checkPortName(at, port)
        : checkPortNumber(at, port);
    }),
    ...(['liveness', 'startup'] as const).flatMap(probe =>
      findingIf(
        (container[probe]?.successThreshold || 1) !== 1,
        `${field}.${probe}.successThreshold`,
        'must be 1 for this check',
      ),
    ),
    ...filesFrom.flatMap(({ subPath = '' }, index) =>
      findingIf(
        /^\/|(^|\/)\.\.($|\/)/.test(subPath),
        `${field}.filesFrom.${index}.subPath`,
        'must be a path inside the source, with no "/" at its start and no ".."',
      ),
    ),
    ...checkRequests(`${field}.resources`, resources),
    ...checkEnvironment(field, container),
  ];
}

function notAnImage(field: string): Finding {
  return {
    field: `${field}.image`,
    message:
      'is not an image reference; write it like registry.example.com/shop/web:1.4.2, with the repository in lower case',
  };
}

export function checkPortNumber(
  field: string,
  port: number | string | undefined,
): Finding[] {
  return typeof port === 'number' && (port < 1 || port > 65535)
    ? [{ field, message: `${port} is not a port; use 1 to 65535` }]
    : [];
}

function checkPortName(field: string, name: string): Finding[] {
  return findingIf(
    name.length > 15 || !PORT_NAME.test(name),
    field,
    'is not a port name; use up to 15 lower-case letters, digits and hyphens, and write a number without quotes',
  );
}

export function checkUnique(
  values: string[],
  fieldOf: (index: number) => string,
): Finding[] {
  const seen = new Set<string>();
  return values.flatMap((value, index) => {
    const repeated = seen.has(value);
    seen.add(value);
    return findingIf(
      repeated,
      fieldOf(index),
      `${value} is used twice; use it once`,
    );
  });
}
