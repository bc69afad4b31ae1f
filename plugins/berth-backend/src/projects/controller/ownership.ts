import {
  controllerOf,
  owns,
  PAUSE_ANNOTATION,
  type Brakes,
  type KubeObject,
  type Live,
  type WatchCache,
} from '@berth/kube';
import { KINDS, PAAS, PAAS_LABEL, type Paas } from '@berth/manifests';
import { asOwner } from '../rules/readTenancy';

/** The name of the Paas that an object says it belongs to. */
export function paasNameOf(object: KubeObject | undefined): string | undefined {
  const controller = object && controllerOf(object);
  if (!controller) return object?.metadata.labels?.[PAAS_LABEL];
  return controller.kind === PAAS.kind ? controller.name : undefined;
}

/** For watches: the Paas of a namespace, in a list. It is empty until the namespaces are known, when all get a pass. */
export function paasKeysOf(
  namespace: string | undefined,
  cache: WatchCache,
): string[] {
  const namespaces = cache.informer(KINDS.namespace);
  const name =
    namespace &&
    namespaces.status().inSync &&
    paasNameOf(namespaces.get(namespace));
  return name ? [name] : [];
}

/** Throws unless the cache has listed the Paases. */
export function paasOf(
  namespace: Live | undefined,
  cache: WatchCache,
): Live<Paas> | undefined {
  const paas = cache.informer(PAAS).get(paasNameOf(namespace) ?? '');
  return paas && owns(asOwner(paas), namespace!) ? paas : undefined;
}

/** Whether a brake says to leave what this Paas has as it is. */
export function isHeld({ metadata }: Paas, { selector }: Brakes): boolean {
  return (
    metadata.annotations?.[PAUSE_ANNOTATION] === 'true' ||
    selector?.matches(metadata.labels) === false
  );
}
