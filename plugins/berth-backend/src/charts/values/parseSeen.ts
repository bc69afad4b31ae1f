import {
  layerLength,
  loadLayers,
  TOO_MUCH_TEXT,
  type LoadedLayer,
} from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import { remembered } from '../../platform/remembered';
import type { SeenLayer, Sighting } from './sightLayers';

/**
 * An object is parsed once, but each task gets a copy of its own. These are the copies that
 * this worker parsed last, so that a layer which many Apps share is not parsed for each.
 */
const recent = new LRUCache<string, SeenLayer>({
  maxSize: 2.5 * 1024 * 1024,
  sizeCalculation: object => layerLength(object) + 1_000,
});

/** Only in a worker. Leaves out the layers that are hidden. */
export async function parseSeen(sightings: Sighting[]): Promise<LoadedLayer[]> {
  const read = new Map(
    sightings
      .filter(({ hidden, unread }) => !hidden && !unread)
      .map(({ ref, object }) => [ref, object && firstCopyOf(object)]),
  );
  return [
    ...(await loadLayers([...read.keys()], ref => read.get(ref))),
    ...sightings
      .filter(({ unread }) => unread)
      .map(({ ref }) => ({ ref, fault: { message: TOO_MUCH_TEXT } })),
  ];
}

function firstCopyOf(object: SeenLayer): SeenLayer {
  const { metadata } = object;
  return metadata
    ? remembered(
        recent,
        `${metadata.uid} ${metadata.resourceVersion}`,
        () => object,
      )
    : object;
}
