import {
  keyOf,
  type Kind,
  type KubeClient,
  type KubeObject,
  type WatchCache,
} from '@berth/kube';
import { KINDS, type Rollout, type Warning } from '@berth/manifests';
import type { IIngress } from 'kubernetes-models/networking.k8s.io/v1';
import { conditionOf, isTrue } from '../../../platform/status/conditions';
import { scopeOf } from '../scopes';
import { ofKind, type HttpRoute, type ListenerSet } from './gatewayObjects';

/** Why an object on the way to the pods does not serve. */
export interface Obstacle extends Warning {
  /** Absent while the object's controller has said nothing, which some never do. */
  health?: Rollout['health'];
}

type Ref = { name: string; namespace?: string };
export type Certificate = KubeObject & {
  status?: { notAfter?: string; lastFailureTime?: string };
};
type IstioObject = KubeObject & {
  status?: {
    validationMessages?: { level?: string; type?: { name?: string } }[];
  };
};

const MAX_CAUSE = 500;

/**
 * What keeps the objects among `wanted` from serving their hostnames, by what
 * their controllers report. Secrets are not cached: those of listeners are read
 * with `client`, and without one they are taken to be in order.
 */
export async function obstaclesOf(
  wanted: KubeObject[],
  cache: WatchCache,
  client?: KubeClient,
): Promise<Obstacle[]> {
  const judge = async <T extends KubeObject>(
    kind: Kind,
    check: (name: string, live?: T) => Obstacle[],
    refs: Ref[] = ofKind(kind, wanted).map(({ metadata }) => metadata),
  ) => {
    if (refs.length === 0) return [];
    const informer = await cache.informer<T>(scopeOf(kind)).synced();
    return [...new Map(refs.map(ref => [keyOf(ref), ref]))].flatMap(
      ([key, { name, namespace }]) =>
        check(`${kind.kind} ${key}`, informer.get(name, namespace)).slice(0, 1),
    );
  };
  const sets = ofKind<ListenerSet>(KINDS.listenerSet, wanted);
  const gateways = [
    ...sets.map(({ spec }) => spec!.parentRef!),
    ...ofKind<HttpRoute>(KINDS.httpRoute, wanted)
      .flatMap(({ spec }) => spec!.parentRefs!)
      .filter(({ kind }) => kind === KINDS.gateway.kind),
  ];
  const unissued = await judge(KINDS.certificate, ofCertificate);
  return [
    ...unissued,
    ...(client && unissued.length === 0 ? await ofSecrets(sets, client) : []),
    ...(await judge(KINDS.gateway, ofGateway, gateways)),
    ...(await judge(KINDS.listenerSet, ofListenerSet)),
    ...(await judge(KINDS.httpRoute, ofHttpRoute)),
    ...(await judge(KINDS.ingress, ofIngress)),
    ...(await judge(KINDS.istioGateway, ofIstioObject)),
    ...(await judge(KINDS.virtualService, ofIstioObject)),
  ];
}

/** Whether its Secret holds a certificate, even one that is being renewed. */
export function isIssued({ status }: Certificate): boolean {
  return Boolean(status?.notAfter) || isTrue(status, 'Ready');
}

function ofCertificate(name: string, live?: Certificate): Obstacle[] {
  const [ready, issuing] = ['Ready', 'Issuing'].map(type =>
    conditionOf(live?.status, type),
  );
  if (ready?.status === 'True') return [];
  const reason = 'CertificateNotIssued';
  const what = `${name} is not issued`;
  if (!ready)
    return [
      { reason, message: `${what}: cert-manager has not reported on it` },
    ];
  const isUnderWay =
    issuing?.status === 'True' &&
    !live?.status?.lastFailureTime &&
    ready.reason !== 'Expired';
  // Ready only says that the Secret is missing, and Issuing says why.
  const cause = causeIn(issuing?.status === 'False' ? issuing : ready);
  return [
    {
      reason,
      message: `${what}: ${cause}; check its issuer, and that the hostname leads to this cluster`,
      health: isUnderWay ? 'Progressing' : 'Degraded',
    },
  ];
}

async function ofSecrets(
  sets: ListenerSet[],
  client: KubeClient,
): Promise<Obstacle[]> {
  for (const { metadata, spec } of sets) {
    const { name } = spec!.listeners!.at(-1)!.tls!.certificateRefs![0];
    const ref = { ...KINDS.secret, name, namespace: metadata.namespace };
    const { type, data } = (await client.find(ref)) ?? {};
    if (type !== 'kubernetes.io/tls' || !data?.['tls.crt'] || !data['tls.key'])
      return [
        {
          reason: 'CertificateNotIssued',
          message: `waiting for Secret ${keyOf(ref)} of type kubernetes.io/tls, with tls.crt and tls.key`,
        },
      ];
  }
  return [];
}

function ofGateway(name: string, live?: KubeObject): Obstacle[] {
  return live
    ? unless(live.status, name, 'Programmed')
    : notAccepted(
        `${name} does not exist; have it made, or applications.ingress corrected for the cluster`,
        'Degraded',
      );
}

function ofListenerSet(name: string, live?: ListenerSet): Obstacle[] {
  const { status, spec } = live ?? {};
  return [
    ...unless(status, name, 'Accepted', 'Programmed'),
    ...(spec?.listeners ?? []).flatMap(listener => {
      const what = `Listener ${listener.name} of ${name}`;
      const own = status?.listeners?.find(one => one.name === listener.name);
      const conflict = conditionOf(own, 'Conflicted');
      return conflict?.status === 'True'
        ? notAccepted(`${what} conflicts: ${causeIn(conflict)}`, 'Degraded')
        : unless(own, what, 'ResolvedRefs');
    }),
  ].sort(byEvidence);
}

function ofHttpRoute(name: string, live?: HttpRoute): Obstacle[] {
  const parents = live?.status?.parents;
  return (parents?.length ? parents : [undefined])
    .flatMap(parent => unless(parent, name, 'Accepted', 'ResolvedRefs'))
    .sort(byEvidence);
}

/** An Ingress has no conditions. A controller that takes it gives it an address, and OpenShift's does so once a Route is admitted. */
function ofIngress(name: string, live?: KubeObject): Obstacle[] {
  const { spec, status } = (live ?? {}) as Partial<IIngress>;
  if (status?.loadBalancer?.ingress?.length) return [];
  const secret = spec?.tls?.[0]?.secretName;
  return notAccepted(
    `${name} has no address, so no ingress controller is known to serve it; check its class${secret ? `, and that the Secret ${secret} exists` : ''}`,
  );
}

/** Istio reports only faults, and only with its analysis switched on. */
function ofIstioObject(name: string, live?: IstioObject): Obstacle[] {
  return (live?.status?.validationMessages ?? [])
    .filter(({ level }) => level === 'ERROR')
    .flatMap(({ type }) =>
      notAccepted(
        `${name} has the error ${type?.name}; istioctl analyze explains it`,
        'Degraded',
      ),
    );
}

const WORDS = {
  Accepted: 'is not accepted',
  Programmed: 'is not programmed',
  ResolvedRefs: 'has references that are not resolved',
};

/** An obstacle for each of these Gateway API conditions that does not hold. */
function unless(
  status: unknown,
  name: string,
  ...types: (keyof typeof WORDS)[]
): Obstacle[] {
  return types.flatMap(type => {
    const found = conditionOf(status, type);
    if (found?.status === 'True') return [];
    const what = `${name} ${WORDS[type]}`;
    if (!found)
      return notAccepted(`${what}: no gateway controller has reported on it`);
    const isRefused = found.status === 'False' && found.reason !== 'Pending';
    return notAccepted(
      `${what}: ${causeIn(found)}`,
      isRefused ? 'Degraded' : 'Progressing',
    );
  });
}

function notAccepted(message: string, health?: Obstacle['health']): Obstacle[] {
  return [{ reason: 'RouteNotAccepted', message, health }];
}

function causeIn({ reason, message }: { reason?: string; message?: string }) {
  const cause = [message?.slice(0, MAX_CAUSE), reason && `(${reason})`];
  return cause.filter(Boolean).join(' ') || 'no reason is given';
}

/** Refusals first, and silence last. */
export function byEvidence(a: Obstacle, b: Obstacle): number {
  const order = ['Degraded', 'Progressing', undefined];
  return order.indexOf(a.health) - order.indexOf(b.health);
}
