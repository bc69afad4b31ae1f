import type { Kind } from '@berth/kube';

/** A verb on a kind, in one namespace or else in all. */
export interface Right extends Kind {
  verb: string;
  namespace?: string;
  subresource?: string;
}

/** Only the last part is free text, so no two rights share a key. */
export function keyOfRight(right: Right): string {
  const { verb, apiVersion, kind, subresource = '', namespace = '' } = right;
  return `${verb} ${apiVersion} ${kind} ${subresource} ${namespace}`;
}

/** Anything else is done as the user, so the cluster checks it again. */
export function isServedFromCache({ verb, kind, subresource }: Right): boolean {
  return ['get', 'list'].includes(verb) && kind !== 'Secret' && !subresource;
}
