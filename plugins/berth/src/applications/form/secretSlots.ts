import { isMap, setAt, textAt, type Draft } from '../../editor';

/** Where a row of each list names a Secret, and a key of it. */
export const SLOTS = {
  env: {
    secret: ['valueFrom', 'secretKeyRef', 'name'],
    key: ['valueFrom', 'secretKeyRef', 'key'],
  },
  filesFrom: { secret: ['secret'], key: ['subPath'] },
};

export type Slot = (typeof SLOTS)[keyof typeof SLOTS];

/** The Secret that holds what the form marks as secret. */
export function ownSecretOf(draft: Draft): string {
  const name = textAt(draft, ['metadata', 'name']) ?? 'new';
  return `${name}${draft.kind === 'SKIPJob' ? '-job' : ''}-secrets`;
}

/** The key of that Secret which a row reads, if it reads one. */
export function keyIn(row: unknown, slot: Slot, secret: string) {
  return textAt(row, slot.secret) === secret
    ? textAt(row, slot.key)
    : undefined;
}

/** The keys of its own Secret that the draft reads, in all of its containers. */
export function ownKeysOf(draft: Draft): Set<string> {
  const keys = new Set<string>();
  mapRows(draft, (row, slot) => {
    const key = keyIn(row, slot, ownSecretOf(draft));
    if (key) keys.add(key);
    return row;
  });
  return keys;
}

/** `next`, in which the rows that read `keys` follow the Secret to its new name. */
export function followRename(last: Draft, next: Draft, keys: string[]): Draft {
  const [from, to] = [last, next].map(ownSecretOf);
  if (from === to || keys.length === 0) return next;
  return mapRows(next, (row, slot) =>
    keys.includes(keyIn(row, slot, from)!) ? setAt(row, slot.secret, to) : row,
  ) as Draft;
}

function mapRows(
  value: unknown,
  change: (row: unknown, slot: Slot) => unknown,
): unknown {
  if (Array.isArray(value)) return value.map(item => mapRows(item, change));
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, child]) => [
      field,
      (field === 'env' || field === 'filesFrom') && Array.isArray(child)
        ? child.map(row => change(row, SLOTS[field]))
        : mapRows(child, change),
    ]),
  );
}
