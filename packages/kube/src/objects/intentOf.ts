import { canonicalJson } from './canonicalJson';
import type { KubeObject } from './types';

/** Equal for two versions of a resource that ask the same of its controller. */
export function intentOf({ metadata }: KubeObject): string {
  const {
    uid,
    generation,
    labels,
    annotations,
    finalizers,
    deletionTimestamp,
  } = metadata;
  return canonicalJson([
    uid,
    generation,
    labels,
    annotations,
    finalizers,
    deletionTimestamp,
  ]);
}
