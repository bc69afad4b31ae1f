import { canonicalJson } from './canonicalJson';
import type { KubeObject } from './types';

const FIELDS = [
  'uid',
  'generation',
  'labels',
  'annotations',
  'finalizers',
  'deletionTimestamp',
] as const;

/** Equal for two versions of a resource that ask the same of its controller. */
export function intentOf({ metadata }: KubeObject): string {
  return canonicalJson(FIELDS.map(field => metadata[field]));
}
