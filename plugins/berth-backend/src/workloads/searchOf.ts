import type { Entity } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { LabelSelector, messageOf } from '@berth/kube';

export const ID = 'backstage.io/kubernetes-id';
const SELECTOR = 'backstage.io/kubernetes-label-selector';
const NAMESPACE = 'backstage.io/kubernetes-namespace';

/** Which objects belong to an entity. */
export interface Search {
  selector: LabelSelector;
  /** Absent if the entity gives a selector of its own. */
  kubernetesId?: string;
  namespace?: string;
}

export function searchOf({ metadata }: Entity): Search {
  const annotation = (key: string) =>
    metadata.annotations?.[key]?.trim() || undefined;
  const namespace = annotation(NAMESPACE);
  const text = annotation(SELECTOR);
  const kubernetesId = annotation(ID) ?? metadata.name;
  try {
    return text
      ? { namespace, selector: LabelSelector.parse(text) }
      : {
          namespace,
          kubernetesId,
          selector: LabelSelector.fromLabels({ [ID]: kubernetesId }),
        };
  } catch (error) {
    throw new InputError(
      `The annotation ${text ? SELECTOR : ID} of ${metadata.name} is invalid: ${messageOf(error)}`,
    );
  }
}
