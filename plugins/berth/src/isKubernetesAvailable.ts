import type { Entity } from '@backstage/catalog-model';

export const SUBJECT_ANNOTATION = 'berth.dev/subject';

/**
 * Whether the entity says how to find its objects, and so gets the tab.
 *
 * @public
 */
export function isKubernetesAvailable({
  metadata: { annotations = {} },
}: Entity): boolean {
  return Boolean(
    annotations['backstage.io/kubernetes-id'] ||
    annotations['backstage.io/kubernetes-label-selector'] ||
    annotations[SUBJECT_ANNOTATION],
  );
}
