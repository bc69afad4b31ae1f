import { createHash } from 'node:crypto';
import { canonicalJson } from '../objects/canonicalJson';
import type { KubeObject } from '../objects/types';
import { ownerReferencesFor, type Owner } from './ownership';

export const HASH_ANNOTATION = 'berth.dev/applied-hash';

/** Whether an `Applier` has written it. */
export function wasApplied({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[HASH_ANNOTATION] !== undefined;
}

/** The object as it is sent: marked as the owner's, with a hash of all that is wanted. */
export function prepare(object: KubeObject, owner: Owner): KubeObject {
  const { metadata } = object;
  const marked = {
    ...withoutStringData(object),
    metadata: {
      ...metadata,
      labels: { ...metadata.labels, ...owner.labels },
      ownerReferences:
        metadata.ownerReferences ?? ownerReferencesFor(owner, object),
    },
  };
  const hash = createHash('sha256')
    .update(canonicalJson(marked))
    .digest('hex')
    .slice(0, 32);
  return {
    ...marked,
    metadata: {
      ...marked.metadata,
      annotations: { ...metadata.annotations, [HASH_ANNOTATION]: hash },
    },
  };
}

/** The server tracks no ownership of the `data` that it derives from `stringData`, so drift would go unseen. */
function withoutStringData(
  object: KubeObject & { data?: object; stringData?: Record<string, string> },
): KubeObject & { data?: object } {
  if (object.kind !== 'Secret' || !object.stringData) return object;
  const { stringData, ...secret } = object;
  const encoded = Object.entries(stringData).map(([key, text]) => [
    key,
    Buffer.from(text).toString('base64'),
  ]);
  return {
    ...secret,
    data: { ...secret.data, ...Object.fromEntries(encoded) },
  };
}
