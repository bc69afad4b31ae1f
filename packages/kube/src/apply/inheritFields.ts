import type { KubeClient } from '../client/KubeClient';
import { refOf } from '../objects/identity';
import type { Live } from '../objects/types';
import { appliedFields, type FieldSet } from './drift';

/**
 * Makes `fieldManager` the manager of what an earlier controller wrote, so that
 * the next apply removes the fields that are no longer wanted. A forced apply
 * alone leaves them. That controller is the one who wrote the owner reference.
 * Resolves with the object as it is then, and fails with a 409 if `checked` is out of date.
 */
export async function inheritFields(
  client: KubeClient,
  checked: Live,
  fieldManager: string,
): Promise<Live> {
  if (appliedFields(checked, fieldManager)) return checked;
  // The cache drops the entries of other managers.
  const { managedFields = [] } = (await client.get(refOf(checked))).metadata;
  const earlier = managedFields.find(
    ({ subresource, fieldsV1 }) =>
      !subresource &&
      (fieldsV1 as FieldSet | undefined)?.['f:metadata']?.['f:ownerReferences'],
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
