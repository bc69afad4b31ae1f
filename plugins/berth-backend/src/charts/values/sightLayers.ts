import {
  layerLength,
  MAX_LAYERS_LENGTH,
  type LayerAddress,
  type LayerObject,
  type LayerRef,
  sameAddress,
} from '@berth/manifests';

/** Without `metadata`, it is a text that is not saved yet. */
export type SeenLayer = LayerObject & {
  metadata?: { uid: string; resourceVersion: string };
};

/** What was found at a layer's address. With nothing but `ref`, there is no such object. */
export interface Sighting<Found extends SeenLayer = SeenLayer> {
  ref: LayerRef;
  object?: Found;
  /** The caller may not read it. */
  hidden?: boolean;
  /** It was not looked for, since the layers before it are past the limit. */
  unread?: boolean;
}

/** Looks for each layer in turn, until they hold too much text. After that it looks only for `needed`. */
export async function sightLayers<Found extends SeenLayer>(
  refs: LayerRef[],
  look: (ref: LayerRef) => Promise<Omit<Sighting<Found>, 'ref'>>,
  needed?: LayerAddress,
): Promise<Sighting<Found>[]> {
  const sightings: Sighting<Found>[] = [];
  let length = 0;
  for (const ref of refs) {
    const unread =
      length > MAX_LAYERS_LENGTH && !(needed && sameAddress(ref, needed));
    const sighting: Sighting<Found> = {
      ref,
      ...(unread ? { unread } : await look(ref)),
    };
    if (sighting.object) length += layerLength(sighting.object);
    sightings.push(sighting);
  }
  return sightings;
}

/** It was looked for, and does not exist. */
export const isMissing = ({ object, hidden, unread }: Sighting) =>
  !(object || hidden || unread);

/** What a reply says of a layer. */
export function addressOf({ kind, namespace, name }: LayerAddress) {
  return { kind, namespace, name };
}
