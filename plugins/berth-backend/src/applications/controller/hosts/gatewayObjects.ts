import type { Kind, KubeObject } from '@berth/kube';
import { isKind } from '@berth/manifests';
import type { WithConditions } from '../../../platform/status/conditions';
import { TermIndex } from '../../../platform/caching/TermIndex';

export interface ListenerSet extends KubeObject {
  spec?: {
    parentRef?: { name: string; namespace?: string };
    listeners?: {
      name: string;
      hostname?: string;
      tls?: { certificateRefs?: { name: string }[] };
    }[];
  };
  status?: WithConditions & {
    listeners?: (WithConditions & { name: string })[];
  };
}

export interface HttpRoute extends KubeObject {
  spec?: {
    hostnames?: string[];
    parentRefs?: { kind?: string; name: string; namespace?: string }[];
    rules?: {
      matches?: { path?: { value?: string } }[];
      backendRefs?: object[];
    }[];
  };
  status?: { parents?: WithConditions[] };
}

export function ofKind<T extends KubeObject>(kind: Kind, all: KubeObject[]) {
  return all.filter((object): object is T => isKind(object, kind));
}

/** Of a ListenerSet or an HTTPRoute. */
export function hostnamesIn(object: KubeObject): string[] {
  const { listeners = [], hostnames = [] } = (object.spec ?? {}) as NonNullable<
    ListenerSet['spec'] & HttpRoute['spec']
  >;
  return [...hostnames, ...listeners.flatMap(one => one.hostname ?? [])];
}

export const listenersByHost = new TermIndex<ListenerSet>(hostnamesIn);
export const routesByHost = new TermIndex<HttpRoute>(hostnamesIn);

/** The prefixes that a route passes on. A redirect has none. */
export function pathsOf({ spec }: HttpRoute): string[] {
  return (spec?.rules ?? [])
    .filter(rule => rule.backendRefs?.length)
    .flatMap(({ matches = [{}] }) =>
      matches.map(one => one.path?.value ?? '/'),
    );
}

/** By whole segments: `/api` overlaps `/api/v1` and `/`, but not `/apiv2`. */
export function overlaps(a: string, b: string): boolean {
  const [x, y] = [a, b].map(path => (path.endsWith('/') ? path : `${path}/`));
  return x.startsWith(y) || y.startsWith(x);
}
