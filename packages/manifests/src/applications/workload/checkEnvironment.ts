import { findingIf, type Finding } from '../../core/Manifest';
import { checkConfigKey, checkObjectName } from '../../core/names';
import type { ContainerSpec } from './containerSchema';

type Variable = NonNullable<ContainerSpec['env']>[number];

const VARIABLE_NAME = /^[ -<>-~]+$/;
const POD_FIELD =
  /^(metadata\.(name|namespace|uid|(labels|annotations)\['.+'\])|spec\.(nodeName|host|serviceAccountName)|status\.(hostIP|podIP)s?)$/;
const AMOUNT =
  /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$/;

/** What the API server refuses in a container's variables. */
export function checkEnvironment(
  field: string,
  { env = [], envFrom = [] }: ContainerSpec,
): Finding[] {
  // Of two with one name, only the last reaches the pod.
  const last = new Map(env.map(({ name }, index) => [name, index]));
  return [
    ...[...last.values()].flatMap(index =>
      checkVariable(`${field}.env.${index}`, env[index]),
    ),
    ...envFrom.flatMap((source, index) => {
      const key = source.configMap ? 'configMap' : 'secret';
      const name = source[key];
      return name
        ? checkObjectName(`${field}.envFrom.${index}.${key}`, name)
        : [];
    }),
  ];
}

function checkVariable(
  field: string,
  { name, value, valueFrom }: Variable,
): Finding[] {
  return [
    ...findingIf(
      !VARIABLE_NAME.test(name),
      `${field}.name`,
      name.includes('=')
        ? 'cannot hold "="; put what follows it in the value'
        : 'is not a name for a variable; use letters from A to Z, digits and "_"',
    ),
    ...findingIf(
      value && valueFrom,
      `${field}.value`,
      'cannot be set beside valueFrom; keep one of them',
    ),
    ...(valueFrom ? checkSource(`${field}.valueFrom`, valueFrom) : []),
  ];
}

function checkSource(
  field: string,
  source: NonNullable<Variable['valueFrom']>,
): Finding[] {
  const { fieldRef, resourceFieldRef } = source;
  // The pod gets no other source beside this one.
  if (fieldRef)
    return findingIf(
      !POD_FIELD.test(fieldRef.fieldPath),
      `${field}.fieldRef.fieldPath`,
      'is not a field that a variable can have; use one such as metadata.name, spec.nodeName or status.podIP',
    );
  return [
    ...findingIf(
      Object.values(source).filter(Boolean).length !== 1,
      field,
      'needs exactly one source, such as a key of a ConfigMap or of a Secret',
    ),
    ...findingIf(
      resourceFieldRef && !AMOUNT.test(resourceFieldRef.resource),
      `${field}.resourceFieldRef.resource`,
      'is not an amount of a container; use one such as limits.memory or requests.cpu',
    ),
    ...(['configMapKeyRef', 'secretKeyRef'] as const).flatMap(key => {
      const ref = source[key];
      return ref
        ? [
            ...checkObjectName(`${field}.${key}.name`, ref.name),
            ...checkConfigKey(`${field}.${key}.key`, ref.key),
          ]
        : [];
    }),
  ];
}
