import { findingIf, type Finding } from './Manifest';

export const MAX_NAME_LENGTH = 63;
/** What the API server allows for all values of one ConfigMap or Secret. */
export const MAX_CONFIG_BYTES = 2 ** 20;
/** They are copied to every object that is rendered. */
const MAX_LABELS = 200;

/** The name of a namespace, a container or a volume, and each part of a hostname. */
export const DNS_LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
/** The name of most other objects. It is safe in a path; the API server also checks each part between dots. */
export const OBJECT_NAME = /^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$/;
const LABEL_VALUE = /^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$/;
const LABEL_KEY =
  /^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/;

/** For names that end up in a namespace's or a Service's name. */
export function checkName(field: string, name: string): Finding[] {
  return findingIf(
    !DNS_LABEL.test(name) || /^\d/.test(name),
    field,
    name.length > MAX_NAME_LENGTH
      ? `has ${name.length} characters; use ${MAX_NAME_LENGTH} at most`
      : `${JSON.stringify(name)} is not a valid name; use lower-case letters, digits and hyphens, start with a letter and end with a letter or digit`,
  );
}

export function checkObjectName(field: string, name = ''): Finding[] {
  return findingIf(
    !OBJECT_NAME.test(name) || /\.[.-]|-\./.test(name),
    field,
    name
      ? `${JSON.stringify(name)} is not a valid name; use lower-case letters, digits, hyphens and dots, with a letter or digit at each end`
      : 'is required',
  );
}

/** A key of a ConfigMap or a Secret, which can become a file's name. */
export function checkConfigKey(field: string, key: string): Finding[] {
  return findingIf(
    !/^(?!\.$|\.\.)[-\w.]{1,253}$/.test(key),
    field,
    `${JSON.stringify(key)} is not a valid key; use up to 253 letters, digits, "-", "_" and "."`,
  );
}

/** Unlike a name that `checkName` accepts, it may start with a digit. */
export function isNamespaceName(name: unknown): name is string {
  return typeof name === 'string' && DNS_LABEL.test(name);
}

export function isLabelKey(key: string): boolean {
  return LABEL_KEY.test(key);
}

export function isLabelValue(value: string): boolean {
  return LABEL_VALUE.test(value);
}

export function checkLabels(
  field: string,
  labels: Record<string, string> = {},
): Finding[] {
  const entries = Object.entries(labels);
  if (entries.length > MAX_LABELS)
    return [
      { field, message: `has more than ${MAX_LABELS} labels; use fewer` },
    ];
  return entries
    .filter(([key, value]) => !isLabelKey(key) || !LABEL_VALUE.test(value))
    .map(([key]) => ({
      field: `${field}.${key}`,
      message:
        'is not a valid label; use up to 63 letters, digits, "-", "_" or ".", with a letter or digit at each end',
    }));
}

/** Reads a map whose keys users choose, so that `constructor` is a key like any other. */
export function entryOf<T>(
  map: Record<string, T> | undefined,
  key: string,
): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}
