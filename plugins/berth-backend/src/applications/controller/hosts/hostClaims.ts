import {
  describeRef,
  keyOf,
  refOf,
  type Live,
  type WatchCache,
} from '@berth/kube';
import {
  APPLICATION,
  mechanismOf,
  ROUTING,
  type RenderContext,
} from '@berth/manifests';
import {
  dependents,
  hostsOf,
  isShared,
  isStandard,
  TERMS,
  type Managed,
} from '../resources';
import { overlaps } from './gatewayObjects';

/** A hostname that a resource may not have, and why. */
export interface Withheld {
  host: string;
  message: string;
}

/** Under Skiperator, namespaces could share a legacy hostname, and taking over must not end that. */
export async function contestedHosts(
  resource: Live<Managed>,
  site: RenderContext['site'],
  cache: WatchCache,
): Promise<Record<'withheld' | 'shared', Withheld[]>> {
  const standard = isStandard(resource);
  const listens = mechanismOf(standard, site) === 'listenerSets';
  const lost = await lostHosts(resource, cache, !listens);
  return site.asSkiperator && (site.ingress.provider === 'istio' || !standard)
    ? { withheld: [], shared: lost }
    : { withheld: lost, shared: [] };
}

/**
 * The hostnames that an older resource of another namespace has. Shared
 * Routings do not compete, except over a path if `byPath` is set.
 */
async function lostHosts(
  resource: Live<Managed>,
  cache: WatchCache,
  byPath: boolean,
): Promise<Withheld[]> {
  const informers = await cache.synced(APPLICATION, ROUTING);
  const { namespace, uid } = resource.metadata;
  return hostsOf(resource).flatMap(({ name: host }) => {
    const rivals = informers
      .flatMap(informer => dependents.find(informer, TERMS.host(host)))
      .filter(other => other.metadata.uid !== uid)
      .filter(other => rankOf(other, host) < rankOf(resource, host))
      .sort((a, b) => (rankOf(a, host) < rankOf(b, host) ? -1 : 1));
    const [first] = rivals;
    const holder =
      first && isShared(first) && isShared(resource)
        ? rivals.find(
            other =>
              byPath &&
              other.metadata.namespace !== namespace &&
              isShared(other) &&
              sharesPath(other, resource),
          )
        : first;
    if (!holder || holder.metadata.namespace === namespace) return [];
    const what = isShared(holder) && isShared(resource) ? 'a path of ' : '';
    return [
      {
        host,
        message: `${what}${host} is in use by the older ${describeRef(refOf(holder))}; choose another, or share the hostname through Routings with ownership Shared`,
      },
    ];
  });
}

/** Creation times count in whole seconds. Within one, whoever serves the host already comes first. */
function rankOf({ kind, metadata, status }: Managed, host: string): string {
  const serves = status?.hostnames?.includes(host);
  return `${metadata.creationTimestamp} ${serves ? 0 : 1} ${keyOf(metadata)} ${kind}`;
}

function sharesPath(a: Managed, b: Managed): boolean {
  const [ours, theirs] = [a, b].map(({ spec }) =>
    'routes' in spec ? spec.routes.map(route => route.pathPrefix) : [],
  );
  return ours.some(path => theirs.some(other => overlaps(path, other)));
}
