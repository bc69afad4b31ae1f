import { isApplication, statusOf } from './applications';
import { attempt } from './attempt';
import { specOf } from './custom';
import { at, backendsOf, type Backend } from './routes';
import type { Item } from './types';

interface RoutingSpec {
  /** May end in `+` and the name of a Secret. */
  hostname: string;
  routes: { pathPrefix: string; targetApp: string }[];
}

export function isRouting({ type, object }: Item): boolean {
  return (
    type === 'customresources' &&
    object.kind === 'Routing' &&
    String(object.apiVersion).startsWith('skiperator.kartverket.no/')
  );
}

const known = new WeakMap<object, Backend[]>();

/**
 * The ways to Services that a route, a Routing or an Application offers. A team
 * may be allowed to read the last two, and not the routes that are made of them.
 */
export function entrancesOf(item: Item): Backend[] {
  const entrances =
    known.get(item.object) ??
    attempt(() => declaredBy(item)) ??
    backendsOf(item);
  known.set(item.object, entrances);
  return entrances;
}

function declaredBy(item: Item): Backend[] | undefined {
  if (item.type !== 'customresources') return undefined;
  const { name, namespace } = item.object.metadata;
  const to = (service: string, host: string, path: string) => ({
    service,
    namespace,
    ...at(true, host, path),
  });
  if (isApplication(item))
    return statusOf(item).hostnames?.map(host => to(name, host, '/'));
  if (!isRouting(item)) return undefined;
  // Its controller has refused it the hostname.
  if (statusOf(item).hostnames?.length === 0) return [];
  const { hostname, routes } = specOf<RoutingSpec>(item);
  return routes.map(({ targetApp, pathPrefix }) =>
    to(targetApp, hostname.split('+')[0].toLowerCase(), pathPrefix),
  );
}
