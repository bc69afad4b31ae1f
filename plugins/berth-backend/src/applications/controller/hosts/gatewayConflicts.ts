import {
  keyOf,
  owns,
  TerminalError,
  type KubeObject,
  type Owner,
  type WatchCache,
} from '@berth/kube';
import { KINDS, ROUTING } from '@berth/manifests';
import { isTrue } from '../../../platform/status/conditions';
import { scopeOf } from '../scopes';
import {
  hostnamesIn,
  listenersByHost,
  ofKind,
  overlaps,
  pathsOf,
  routesByHost,
  type HttpRoute,
  type ListenerSet,
} from './gatewayObjects';

/**
 * Throws if another owner has a listener or a path that `wanted` needs.
 * Resolves with an overlap that the owner's own route serves already.
 */
export async function checkGatewayConflicts(
  owner: Owner,
  wanted: KubeObject[],
  cache: WatchCache,
): Promise<string | undefined> {
  const listeners = await listenerConflicts(owner, wanted, cache);
  const paths =
    owner.resource.kind === ROUTING.kind
      ? await pathConflicts(owner, wanted, cache)
      : [];
  const refusals = [
    ...listeners,
    ...paths.filter(({ served }) => !served).map(({ message }) => message),
  ];
  if (refusals.length > 0)
    throw new TerminalError(
      refusals.slice(0, 5).join('; '),
      'GatewayAPIConflict',
    );
  return paths[0]?.message;
}

async function listenerConflicts(
  owner: Owner,
  wanted: KubeObject[],
  cache: WatchCache,
): Promise<string[]> {
  const sets = await cache
    .informer<ListenerSet>(scopeOf(KINDS.listenerSet))
    .synced();
  const ageOf = ({ metadata }: KubeObject) =>
    `${metadata.creationTimestamp} ${keyOf(metadata)}`;
  const parentOf = ({ spec, metadata }: ListenerSet) =>
    `${spec?.parentRef?.namespace ?? metadata.namespace}/${spec?.parentRef?.name}`;
  return ofKind<ListenerSet>(KINDS.listenerSet, wanted).flatMap(set => {
    const [host] = hostnamesIn(set);
    const ours = sets.get(set.metadata.name, set.metadata.namespace);
    // Two owners can race past this check, and then the earlier keeps the host.
    const rival = listenersByHost
      .find(sets, host)
      .filter(other => other !== ours && !owns(owner, other))
      .filter(other => parentOf(other) === parentOf(set))
      .find(other => !ours || ageOf(other) < ageOf(ours));
    return rival
      ? [
          `hostname ${host} already has a listener in ListenerSet ${keyOf(rival.metadata)}; choose another hostname, or share it through Routings with ownership Shared`,
        ]
      : [];
  });
}

async function pathConflicts(
  owner: Owner,
  wanted: KubeObject[],
  cache: WatchCache,
): Promise<{ message: string; served: boolean }[]> {
  const routes = await cache
    .informer<HttpRoute>(scopeOf(KINDS.httpRoute))
    .synced();
  return ofKind<HttpRoute>(KINDS.httpRoute, wanted).flatMap(route => {
    const accepted = routesByHost
      .find(routes, hostnamesIn(route)[0])
      .filter(({ status }) =>
        status?.parents?.some(parent => isTrue(parent, 'Accepted')),
      );
    const served = accepted.filter(one => owns(owner, one)).flatMap(pathsOf);
    const others = accepted.filter(one => !owns(owner, one));
    return pathsOf(route).flatMap(path => {
      const rival = others.find(other =>
        pathsOf(other).some(theirs => overlaps(path, theirs)),
      );
      if (!rival) return [];
      return [
        {
          message: `path ${path} conflicts with accepted HTTPRoute ${keyOf(rival.metadata)}; choose a prefix that it does not cover`,
          served: served.includes(path),
        },
      ];
    });
  });
}
