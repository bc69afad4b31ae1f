import { isRecord } from '../objects/canonicalJson';
import type { KubeObject } from '../objects/types';
import { HASH_ANNOTATION } from './prepare';

/** The `fieldsV1` tree of a `managedFields` entry. */
export type FieldSet = { [member: string]: FieldSet | undefined };

export function appliedFields(
  live: KubeObject,
  fieldManager: string,
): FieldSet | undefined {
  return live.metadata.managedFields?.find(
    entry =>
      entry.manager === fieldManager &&
      entry.operation === 'Apply' &&
      !entry.subresource,
  )?.fieldsV1 as FieldSet | undefined;
}

/**
 * Whether applying `wanted` would change nothing.
 *
 * The hash says that this is what was applied last. The server takes a field
 * away from its manager when anyone else changes or removes it, so owning every
 * wanted field says that nothing has drifted since. Values are not compared,
 * which leaves defaults, normalised quantities and mutating webhooks no way to
 * cause a write.
 */
export function isUpToDate(
  wanted: KubeObject,
  live: KubeObject,
  fieldManager: string,
): boolean {
  if (
    live.metadata.annotations?.[HASH_ANNOTATION] !==
    wanted.metadata.annotations?.[HASH_ANNOTATION]
  )
    return false;
  const fields = appliedFields(live, fieldManager);
  return fields !== undefined && ownsAll(tracked(wanted), fields, live);
}

/**
 * For an object that is not up to date: whether that is someone else's doing, and not a change
 * in what is wanted. `kubectl rollout undo` puts an earlier hash back, and so takes that field too.
 */
export function hasDrifted(
  wanted: KubeObject,
  live: KubeObject,
  fieldManager: string,
): boolean {
  const fields = appliedFields(live, fieldManager);
  if (!fields) return false;
  return (
    !fields['f:metadata']?.['f:annotations']?.[`f:${HASH_ANNOTATION}`] ||
    live.metadata.annotations?.[HASH_ANNOTATION] ===
      wanted.metadata.annotations?.[HASH_ANNOTATION]
  );
}

/** The part of an object for which the server records managers. */
function tracked({
  apiVersion,
  kind,
  status,
  metadata,
  ...content
}: KubeObject) {
  const { labels, annotations, ownerReferences, finalizers } = metadata;
  return {
    ...content,
    metadata: { labels, annotations, ownerReferences, finalizers },
  };
}

function ownsAll(
  wanted: unknown,
  fields: FieldSet | undefined,
  live: unknown,
): boolean {
  if (wanted === undefined || wanted === null) return true;
  // The server records no owner for an empty list of keyed items.
  if (!fields)
    return Array.isArray(wanted) && wanted.length === 0 && isBlank(live);
  if (isBlank(wanted)) return true;
  // A member without children is owned as a whole, unless it is a map or list that was emptied.
  if (Object.keys(fields).every(member => member === '.'))
    return isScalar(wanted) || isAllZero(wanted) || !isBlank(live);
  if (Array.isArray(wanted))
    return ownsItems(wanted, fields, Array.isArray(live) ? live : []);
  return Object.entries(wanted as object).every(([key, value]) =>
    ownsAll(value, fields[`f:${key}`], isRecord(live) ? live[key] : undefined),
  );
}

/** Items are named `v:<value>`, or `k:<their key fields>` with those that were left out defaulted. */
function ownsItems(
  wanted: unknown[],
  fields: FieldSet,
  live: unknown[],
): boolean {
  const members = Object.keys(fields).filter(member => member !== '.');
  if (members.length < wanted.length) return false;
  const named = members.map(member => ({
    id: JSON.parse(member.slice(2)),
    fields: fields[member],
  }));
  return wanted.every(item =>
    named.some(({ id, fields: itemFields }) =>
      isRecord(item)
        ? hasKey(item, id) &&
          ownsAll(
            item,
            itemFields,
            live.find(other => hasKey(other, id)),
          )
        : item === id,
    ),
  );
}

function hasKey(item: unknown, key: object): boolean {
  return (
    isRecord(item) &&
    Object.entries(key).every(
      ([field, value]) => (item[field] ?? value) === value,
    )
  );
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object';
}

/** Holds nothing that the server would store. */
function isAllZero(value: unknown): boolean {
  return (
    !value ||
    (typeof value === 'object' && Object.values(value).every(isAllZero))
  );
}

function isBlank(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  return (
    isRecord(value) &&
    Object.values(value).every(member => member === undefined)
  );
}

/** Paths at which `live` lacks a wanted value. For people to read: it does not decide on writes. */
export function differingFields(
  wanted: KubeObject,
  live: KubeObject,
): string[] {
  return differences(tracked(wanted), live, '').filter(
    path => !path.endsWith(HASH_ANNOTATION),
  );
}

function differences(wanted: unknown, live: unknown, path: string): string[] {
  if (isBlank(wanted)) return [];
  if (isScalar(wanted))
    return wanted === live || (!wanted && live === undefined) ? [] : [path];
  if (Array.isArray(wanted)) {
    if (!Array.isArray(live) || live.length !== wanted.length) return [path];
    return wanted.flatMap((item, index) =>
      differences(item, live[index], `${path}[${index}]`),
    );
  }
  return Object.entries(wanted as object).flatMap(([key, value]) =>
    differences(
      value,
      isRecord(live) ? live[key] : undefined,
      path ? `${path}.${key}` : key,
    ),
  );
}
