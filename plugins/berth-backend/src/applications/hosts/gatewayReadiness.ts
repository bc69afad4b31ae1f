import {
  keyOf,
  type Kind,
  type KubeClient,
  type KubeObject,
  type WatchCache,
} from '@berth/kube';
import { isKind, KINDS } from '@berth/manifests';
import { scopeOf } from '../scopes';
import { isTrue, type HttpRoute, type ListenerSet } from './gatewayObjects';

type Secret = KubeObject & { type?: string; data?: Record<string, string> };

/**
 * Why the Gateway API objects among `wanted` do not serve traffic yet;
 * `undefined` if they do. Secrets are not cached: they are read with `client`,
 * and without one they are taken to be in order.
 */
export async function whyNotServing(
  wanted: KubeObject[],
  cache: WatchCache,
  client?: KubeClient,
): Promise<string | undefined> {
  const liveOf = async <T extends KubeObject>(
    kind: Kind,
    { name, namespace }: { name: string; namespace?: string },
  ) => (await cache.informer<T>(scopeOf(kind)).synced()).get(name, namespace);
  const ofKind = <T extends KubeObject>(kind: Kind) =>
    wanted.filter((object): object is T => isKind(object, kind));
  const sets = ofKind<ListenerSet>(KINDS.listenerSet);
  const managed = ofKind(KINDS.certificate).map(one => keyOf(one.metadata));

  for (const { metadata, spec } of sets) {
    const name = spec!.listeners!.at(-1)!.tls!.certificateRefs![0].name;
    const ref = { name, namespace: metadata.namespace };
    if (
      managed.includes(keyOf(ref)) &&
      !isTrue((await liveOf(KINDS.certificate, ref))?.status, 'Ready')
    )
      return `waiting for Certificate ${keyOf(ref)} to be ready`;
    if (client && !holdsKeyPair(await client.find({ ...KINDS.secret, ...ref })))
      return `waiting for Secret ${keyOf(ref)} of type kubernetes.io/tls, with tls.crt and tls.key`;
  }
  for (const { metadata, spec } of sets) {
    const parent = spec!.parentRef!;
    if (!isTrue((await liveOf(KINDS.gateway, parent))?.status, 'Programmed'))
      return `waiting for Gateway ${keyOf(parent)} to be programmed`;
    const live = await liveOf<ListenerSet>(KINDS.listenerSet, metadata);
    const status = live?.status;
    if (!isTrue(status, 'Accepted') || !isTrue(status, 'Programmed'))
      return `waiting for ListenerSet ${keyOf(metadata)} to be accepted and programmed`;
    for (const { name } of spec!.listeners!) {
      const listener = status?.listeners?.find(one => one.name === name);
      if (!isTrue(listener, 'ResolvedRefs') || isTrue(listener, 'Conflicted'))
        return `waiting for listener ${name} of ListenerSet ${keyOf(metadata)} to be resolved, without a conflict`;
    }
  }
  for (const { metadata } of ofKind(KINDS.httpRoute)) {
    const live = await liveOf<HttpRoute>(KINDS.httpRoute, metadata);
    const parents = live?.status?.parents ?? [];
    if (
      parents.length === 0 ||
      !parents.every(
        one => isTrue(one, 'Accepted') && isTrue(one, 'ResolvedRefs'),
      )
    )
      return `waiting for HTTPRoute ${keyOf(metadata)} to be accepted and resolved`;
  }
  return undefined;
}

function holdsKeyPair(secret: Secret | undefined): boolean {
  return Boolean(
    secret?.type === 'kubernetes.io/tls' &&
    secret.data?.['tls.crt'] &&
    secret.data['tls.key'],
  );
}
