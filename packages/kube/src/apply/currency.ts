import type { Scope } from '../cache/Reflector';
import type { KubeClient } from '../client/KubeClient';
import { refOf } from '../objects/identity';
import { intentOf } from '../objects/intentOf';
import type { KubeObject } from '../objects/types';

// A deletion cannot be undone, so it is never based on the cache alone.

/** All that the cache held of one scope when a decision was made. */
export interface Basis {
  scope: Scope;
  objects: KubeObject[];
}

export async function isCurrent(
  client: KubeClient,
  resource: KubeObject,
): Promise<boolean> {
  const live = await client.find(refOf(resource));
  return live !== undefined && intentOf(live) === intentOf(resource);
}

export async function areCurrent(
  client: KubeClient,
  bases: Basis[],
): Promise<boolean> {
  const intents = (objects: KubeObject[]) =>
    objects.map(intentOf).sort().join();
  for (const { scope, objects } of bases) {
    const { namespace, labelSelector } = scope;
    const { items } = await client.list(scope, { namespace, labelSelector });
    if (intents(items) !== intents(objects)) return false;
  }
  return true;
}
