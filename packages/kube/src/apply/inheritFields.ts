import type { KubeClient } from '../client/KubeClient';
import { isRecord } from '../objects/canonicalJson';
import { refOf } from '../objects/identity';
import type { KubeObject, Live } from '../objects/types';
import { appliedFields, type FieldSet } from './drift';

/** Pod annotations that a controller copies along, though others set them. Losing one would roll the pods. */
const RESTART_MARKS = [
  'kubectl.kubernetes.io/restartedAt',
  'reloader.stakater.com/last-reloaded-from',
];

/**
 * Makes `fieldManager` the manager of what an earlier controller wrote, so that
 * the next apply removes the fields that are no longer wanted. A forced apply
 * alone leaves them. That controller is the one who wrote the owner reference
 * or, where there is none, the label `app.kubernetes.io/managed-by`.
 * Resolves with the object as it is then, and fails with a 409 if `checked` is out of date.
 */
export async function inheritFields(
  client: KubeClient,
  checked: Live,
  fieldManager: string,
): Promise<Live> {
  const { managedFields, earlier } = await readManagers(
    client,
    checked,
    fieldManager,
  );
  if (!earlier) return checked;
  const metadata = {
    resourceVersion: checked.metadata.resourceVersion,
    managedFields: managedFields.map(entry =>
      entry === earlier
        ? { ...entry, manager: fieldManager, operation: 'Apply' }
        : entry,
    ),
  };
  return client.patch(
    refOf(checked),
    { type: 'merge', body: { metadata } },
    { fieldManager },
  );
}

/** For a plan: the paths that inheriting and then applying `wanted` would remove. */
export async function fieldsToLose(
  client: KubeClient,
  wanted: KubeObject,
  live: Live,
  fieldManager: string,
): Promise<string[]> {
  const { earlier } = await readManagers(client, live, fieldManager);
  return lacking(wanted, (earlier?.fieldsV1 ?? {}) as FieldSet).map(path =>
    path.join('.'),
  );
}

function lacking(wanted: unknown, fields: FieldSet): string[][] {
  if (!isRecord(wanted)) return [];
  return Object.entries(fields)
    .filter(([member]) => member.startsWith('f:'))
    .flatMap(([member, inner = {}]) => {
      const key = member.slice(2);
      return wanted[key] === undefined
        ? [[key]]
        : lacking(wanted[key], inner).map(path => [key, ...path]);
    });
}

async function readManagers(
  client: KubeClient,
  live: Live,
  fieldManager: string,
) {
  // The cache drops the entries of other managers.
  const { managedFields = [] } = appliedFields(live, fieldManager)
    ? { managedFields: [] }
    : (await client.get(refOf(live))).metadata;
  const writerOf = (...path: string[]) =>
    managedFields.find(
      ({ subresource, fieldsV1 }) =>
        !subresource && fieldsAt(fieldsV1, 'metadata', ...path),
    );
  const earlier =
    writerOf('ownerReferences') ??
    writerOf('labels', 'app.kubernetes.io/managed-by');
  const annotations = fieldsAt(
    earlier?.fieldsV1,
    'spec',
    'template',
    'metadata',
    'annotations',
  );
  for (const mark of RESTART_MARKS) delete annotations?.[`f:${mark}`];
  return { managedFields, earlier };
}

function fieldsAt(fields: object | undefined, ...path: string[]) {
  return path.reduce(
    (set, key) => set?.[`f:${key}`],
    fields as FieldSet | undefined,
  );
}
