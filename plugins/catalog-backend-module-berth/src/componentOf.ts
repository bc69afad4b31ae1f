import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type ComponentEntity,
} from '@backstage/catalog-model';
import type { ApplicationSummary } from '@berth/plugin-berth-common';

/** The Component lives in the Application's namespace, so two teams' apps of one name stay apart. */
export function componentOf({
  name,
  namespace,
  labelSelector,
  owner,
}: ApplicationSummary): ComponentEntity {
  const location = `berth:${namespace}/${name}`;
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name,
      namespace,
      title: name,
      annotations: {
        [ANNOTATION_LOCATION]: location,
        [ANNOTATION_ORIGIN_LOCATION]: location,
        'backstage.io/kubernetes-label-selector': labelSelector,
        'backstage.io/kubernetes-namespace': namespace,
      },
    },
    spec: {
      type: 'service',
      lifecycle: 'production',
      owner: owner ?? 'group:default/unknown',
    },
  };
}
