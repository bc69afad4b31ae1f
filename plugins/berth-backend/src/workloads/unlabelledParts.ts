import type { FetchResponse } from '@backstage/plugin-kubernetes-common';
import type { ObjectToFetch } from '@backstage/plugin-kubernetes-node';
import {
  claimNamesOf,
  entrancesOf,
  Inventory,
  uidOf,
  WATCHED,
  type Item,
} from '@berth/health';
import type { KubeObject, Query } from '@berth/kube';
import { ROUTING } from '@berth/manifests';
import type { Group } from './ClusterReading';
import type { ObjectSource } from './ObjectSource';
import { customTypeOf } from './objectTypes';

const typeOf = (kind: string): ObjectToFetch => {
  const { type, ...resource } = [
    ...WATCHED,
    { ...ROUTING, type: 'customresources', plural: 'routings' } as const,
  ].find(each => each.kind === kind)!;
  return { ...customTypeOf(resource), objectType: type };
};
const ROUTES = [
  'Ingress',
  'HTTPRoute',
  'VirtualService',
  'Route',
  'Routing',
].map(typeOf);
const CLAIMS = typeOf('PersistentVolumeClaim');

/** The routes that lead to the Services shown, and the claims that the pods mount. Neither need have an entity's labels. */
export async function unlabelledParts(
  shown: FetchResponse[],
  source: ObjectSource,
): Promise<Group[]> {
  const items = shown.flatMap(({ type, resources }) =>
    resources.map(object => ({ type, object }) as Item),
  );
  const inventory = new Inventory(
    new Map(items.map(item => [uidOf(item), item])),
  );
  const services = inventory.all('services');
  const claims = inventory.readEach(
    [...inventory.all('pods'), ...inventory.workloads()],
    item =>
      claimNamesOf(item, inventory).map(name => ({
        name,
        namespace: namespaceOf(item),
      })),
  );

  const read = async (
    type: ObjectToFetch,
    namespace: string,
    queries: Query[],
    isWanted: (object: KubeObject) => boolean = () => true,
  ): Promise<Group> => ({
    type,
    objects: ((await source.cached(type, [namespace], queries)) ?? []).filter(
      object => !inventory.get(object.metadata.uid!) && isWanted(object),
    ),
  });
  const leadsHere = (type: ObjectToFetch) => (object: KubeObject) =>
    entrancesOf({ type: type.objectType, object } as Item).some(
      ({ namespace, service }) =>
        inventory.named('services', namespace, service),
    );
  return Promise.all([
    ...[...new Set(services.map(namespaceOf))].flatMap(namespace =>
      ROUTES.map(type => read(type, namespace, [{}], leadsHere(type))),
    ),
    ...[...Map.groupBy(claims, ({ namespace }) => namespace)].map(
      ([namespace, names]) => read(CLAIMS, namespace, names),
    ),
  ]);
}

function namespaceOf({ object }: Item): string {
  return object.metadata.namespace!;
}
