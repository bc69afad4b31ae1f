import type { Live } from '@berth/kube';

export function referenceTo({ apiVersion, kind, metadata }: Live) {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid };
}
