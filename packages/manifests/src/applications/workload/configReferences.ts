import type { ContainerSpec } from './containerSchema';
import { containersOf, type WithContainers } from './containersOf';
import type { Warning } from './Plan';

/** With the value `"true"`, an Application's pods are replaced when the config that they read changes. */
export const RESTART_ON_CHANGE = 'berth.dev/restart-on-config-change';

/** A ConfigMap or a Secret, or one key of it, that pods read. */
export interface ConfigReference {
  field: string;
  kind: 'ConfigMap' | 'Secret';
  name: string;
  key?: string;
  /** The pods start without it. */
  optional?: boolean;
}

const KINDS = [
  ['ConfigMap', 'configMap'],
  ['Secret', 'secret'],
] as const;

export function configReferencesOf(spec: WithContainers): ConfigReference[] {
  return containersOf(spec).flatMap(entry => referencesIn(...entry));
}

function referencesIn(
  field: string,
  container: ContainerSpec,
): ConfigReference[] {
  return KINDS.flatMap(([kind, source]) => [
    ...(container.env ?? []).flatMap(({ valueFrom }, index) => {
      const { name, key, optional } = valueFrom?.[`${source}KeyRef`] ?? {};
      return name
        ? {
            field: `${field}.env.${index}.valueFrom.${source}KeyRef`,
            kind,
            name,
            key,
            optional,
          }
        : [];
    }),
    ...(['envFrom', 'filesFrom'] as const).flatMap(list =>
      (container[list] ?? []).flatMap(({ [source]: name }, index) =>
        name
          ? { field: `${field}.${list}.${index}.${source}`, kind, name }
          : [],
      ),
    ),
  ]);
}

/** `found` is the object that the reference names, if there is one. */
export function missingConfig(
  { field, kind, name, key, optional }: ConfigReference,
  found:
    Partial<Record<'data' | 'binaryData' | 'stringData', object>> | undefined,
): Warning[] {
  if (optional) return [];
  const keys = { ...found?.data, ...found?.binaryData, ...found?.stringData };
  if (found && (key === undefined || Object.hasOwn(keys, key))) return [];
  const what = found
    ? `the ${kind} ${name} has no key ${key}`
    : `there is no ${kind} ${name}`;
  return [
    {
      reason: 'ConfigMissing',
      field,
      message: `${what}, so the pods wait for it; create it, or correct the name`,
    },
  ];
}
