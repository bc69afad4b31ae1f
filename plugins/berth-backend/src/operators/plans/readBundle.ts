import { hasStatus, messageOf, type KubeObject } from '@berth/kube';
import { isNamespaceName, KINDS, type InstallStep } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import type { Visit } from '../../platform/http/Visit';
import { jsonMapIn } from '../../platform/lenientJson';
import { textIn } from '../olm/describedApis';
import {
  UNPACK_GRANTS,
  unreadBundle,
  type BundleGrants,
  type PackedBundle,
} from './unpackGrants';

export interface BundleRef {
  name: string;
  namespace: string;
}

/** By the ConfigMap's UID and version, which only someone who has just read it knows. */
const unpacked = new LRUCache<string, BundleGrants>({ max: 64 });

/** The ConfigMap that a step points to in place of a manifest. */
export function bundleRefOf({ resource }: InstallStep): BundleRef | undefined {
  const manifest = jsonMapIn(resource.manifest);
  const [name, namespace] = [manifest?.name, manifest?.namespace].map(textIn);
  return manifest?.kind === KINDS.configMap.kind &&
    name &&
    namespace &&
    isNamespaceName(namespace)
    ? { name, namespace }
    : undefined;
}

/** Read as the caller, since a plan's status may point anywhere. It never rejects. */
export async function readBundle(
  visit: Visit,
  ref: BundleRef,
): Promise<BundleGrants> {
  try {
    const { metadata, data, binaryData } = await visit.client.get<
      KubeObject & PackedBundle
    >({ ...KINDS.configMap, ...ref });
    const key = `${visit.cluster.name} ${metadata.uid} ${metadata.resourceVersion}`;
    const grants =
      unpacked.get(key) ??
      (await visit.inWorker(UNPACK_GRANTS, { metadata, data, binaryData }));
    unpacked.set(key, grants);
    return grants;
  } catch (error) {
    const where = `its bundle, ConfigMap ${ref.name} in ${ref.namespace}`;
    if (hasStatus(error, 403)) return unreadBundle(`you may not read ${where}`);
    return unreadBundle(
      hasStatus(error, 404) ? `${where}, is gone` : messageOf(error),
    );
  }
}
