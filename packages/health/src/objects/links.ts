import { isCustom, specOf } from './custom';
import { entrancesOf, isRouting } from './entrances';
import { indexed, keyIn, type Inventory } from './Inventory';
import { templateOf } from './rollout';
import { isRoute, readBackends, wildcardOf, type Backend } from './routes';
import type { Item } from './types';

export interface Way extends Backend {
  route: Item;
}

function grouped<T>(entries: [key: string, value: T][]) {
  const groups = Map.groupBy(entries, ([key]) => key);
  return (namespace: string | undefined, name: string) =>
    groups.get(keyIn(namespace, name))?.map(([, value]) => value) ?? [];
}

const links = indexed(inventory => {
  const custom = inventory.all('customresources');
  const ways = inventory.readEach(
    [...inventory.all('ingresses'), ...custom].filter(isRoute),
    route => readBackends(route).map(backend => ({ ...backend, route })),
  );
  // A Routing stands in for its routes, for a viewer who may not read those.
  for (const route of custom.filter(isRouting))
    if (!inventory.childrenOf(route).some(isRoute))
      ways.push(...entrancesOf(route).map(backend => ({ ...backend, route })));
  const by = <I extends Item>(items: I[], namesOf: (item: I) => string[]) =>
    grouped(
      inventory.readEach(items, item =>
        namesOf(item).map((name): [string, I] => [
          keyIn(item.object.metadata.namespace, name),
          item,
        ]),
      ),
    );
  const certificates = custom.filter(item => isCustom(item, 'Certificate'));
  return {
    waysFrom: Map.groupBy(ways, ({ route }): Item => route),
    waysTo: grouped(ways.map(way => [keyIn(way.namespace, way.service), way])),
    certificatesIn: by(certificates, item => [
      specOf<{ secretName: string }>(item).secretName,
    ]),
    certificatesFor: by(
      certificates,
      item => specOf<{ dnsNames?: string[] }>(item).dnsNames ?? [],
    ),
    autoscalersOf: by(inventory.all('horizontalpodautoscalers'), item => {
      const { kind, name } = item.object.spec!.scaleTargetRef;
      return [`${kind}/${name}`];
    }),
  };
});

export function waysFrom(route: Item, inventory: Inventory): Way[] {
  return links(inventory).waysFrom.get(route) ?? [];
}

export function waysTo({ object }: Item<'services'>, inventory: Inventory) {
  const { namespace, name } = object.metadata;
  return links(inventory).waysTo(namespace, name);
}

/** What a way lacks at its end. That a Service is lacking is only true if the inventory holds them all. */
export function gapIn(
  way: Way,
  inventory: Inventory,
): 'service' | 'port' | undefined {
  const { route, namespace, port } = way;
  if (namespace !== route.object.metadata.namespace) return undefined;
  const service = inventory.named('services', namespace, way.service);
  if (!service) return 'service';
  const { type, ports = [] } = service.object.spec ?? {};
  if (port === undefined || type === 'ExternalName') return undefined;
  // OpenShift's router goes straight to the pods, by a number that the Service need not show.
  if (isCustom(route, 'Route') && typeof port === 'number') return undefined;
  const hasPort = inventory.read(service, () =>
    ports.some(each => each.port === port || each.name === port),
  );
  return hasPort === false ? 'port' : undefined;
}

/** The routes with a way that leads nowhere. */
export const routesWithGaps = indexed(
  inventory =>
    new Set(
      [...links(inventory).waysFrom]
        .filter(([, ways]) => ways.some(way => gapIn(way, inventory)))
        .map(([route]) => route),
    ),
);

/** The certificates that are kept in a Secret. */
function certificatesIn(
  namespace: string | undefined,
  secret: string,
  inventory: Inventory,
): Item[] {
  return links(inventory).certificatesIn(namespace, secret);
}

/** Where the route names no Secret, a gateway holds the certificate, and only the host tells which. */
export function certificatesOn(
  { route, secret, host }: Way,
  inventory: Inventory,
): Item[] {
  const { namespace } = route.object.metadata;
  if (secret) return certificatesIn(namespace, secret, inventory);
  if (!host || route.type === 'ingresses') return [];
  return [host, wildcardOf(host)].flatMap(name =>
    links(inventory).certificatesFor(namespace, name),
  );
}

export function autoscalersOf({ object }: Item, inventory: Inventory): Item[] {
  const { namespace, name } = object.metadata;
  return links(inventory).autoscalersOf(namespace, `${object.kind}/${name}`);
}

function volumesOf(item: Item, inventory: Inventory) {
  if (item.type === 'pods') return item.object.spec?.volumes ?? [];
  return (inventory.isWorkload(item) && templateOf(item)?.spec?.volumes) || [];
}

/** The names of the claims that a pod or a workload's template mounts. */
export function claimNamesOf(item: Item, inventory: Inventory): string[] {
  return volumesOf(item, inventory).flatMap(
    ({ name, persistentVolumeClaim, ephemeral }) =>
      ephemeral && item.type === 'pods'
        ? `${item.object.metadata.name}-${name}`
        : (persistentVolumeClaim?.claimName ?? []),
  );
}

/** The claims and certificates that a pod or a workload's template mounts. */
export function mountedBy(item: Item, inventory: Inventory): Item[] {
  const { namespace } = item.object.metadata;
  return [
    ...claimNamesOf(item, inventory).flatMap(
      name => inventory.named('persistentvolumeclaims', namespace, name) ?? [],
    ),
    ...volumesOf(item, inventory).flatMap(({ secret }) =>
      secret?.secretName
        ? certificatesIn(namespace, secret.secretName, inventory)
        : [],
    ),
  ];
}
