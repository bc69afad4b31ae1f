import type { IIngressBackend } from 'kubernetes-models/networking.k8s.io/v1';
import { attempt } from './attempt';
import { isCustom, specOf } from './custom';
import type { Item } from './types';

/** One way through a route to a Service. */
export interface Backend {
  /** The Service's name. */
  service: string;
  namespace?: string;
  port?: number | string;
  host?: string;
  /** An http(s) URL. There is none for a wildcard, a regular expression or traffic within a mesh. */
  url?: string;
  /** The Secret with the host's certificate, where the route names one. */
  secret?: string;
}

interface HttpRouteSpec {
  hostnames?: string[];
  parentRefs?: { kind?: string; sectionName?: string; port?: number }[];
  rules?: {
    matches?: { path?: { type?: string; value?: string } }[];
    backendRefs?: {
      group?: string;
      kind?: string;
      name: string;
      namespace?: string;
      port?: number;
      weight?: number;
    }[];
  }[];
}

interface VirtualServiceSpec {
  hosts?: string[];
  gateways?: string[];
  http?: {
    match?: { uri?: { prefix?: string; exact?: string } }[];
    route?: { destination: { host: string; port?: { number?: number } } }[];
  }[];
}

interface OpenShiftRouteSpec {
  host?: string;
  path?: string;
  to: { name: string; weight?: number };
  alternateBackends?: { name: string; weight?: number }[];
  port?: { targetPort?: number | string };
  tls?: { externalCertificate?: { name?: string } };
}

const HOST = /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/i;
const PLAIN_PATH = /^\/[\w./~%-]*$/;
const SERVICE_HOST = /^([a-z0-9-]+)(?:\.([a-z0-9-]+)\.svc(?:\..+)?)?$/;

const READERS = {
  HTTPRoute: ofHttpRoute,
  VirtualService: ofVirtualService,
  Route: ofOpenShiftRoute,
};

function readerOf(item: Item) {
  const kinds = Object.keys(READERS) as (keyof typeof READERS)[];
  const kind = kinds.find(each => isCustom(item, each));
  return kind && READERS[kind];
}

/** Whether it is an Ingress, an HTTPRoute, a VirtualService or an OpenShift Route. */
export function isRoute(item: Item): boolean {
  return item.type === 'ingresses' || readerOf(item) !== undefined;
}

/** The Services that a route leads to. Anything else, or a route that cannot be read, has none. */
export function backendsOf(route: Item): Backend[] {
  return attempt(() => readBackends(route)) ?? [];
}

/** Throws if the route has an unexpected shape. */
export function readBackends(route: Item): Backend[] {
  const backends =
    route.type === 'ingresses' ? ofIngress(route) : readerOf(route)?.(route);
  return (backends ?? []).map(backend => {
    if (typeof backend.service !== 'string')
      throw new TypeError('A backend has no name');
    return {
      ...backend,
      namespace: backend.namespace ?? route.object.metadata.namespace,
    };
  });
}

export function at(isSecure: boolean, host?: string, path?: string) {
  const isPlain = HOST.test(host ?? '') && PLAIN_PATH.test(path ?? '');
  const url = `${isSecure ? 'https' : 'http'}://${host}${path}`;
  return { host, url: isPlain && URL.canParse(url) ? url : undefined };
}

const orOne = <T>(list: T[] = []) => (list.length > 0 ? list : [undefined]);

/** The wildcard that would cover the host. */
export const wildcardOf = (host: string) => host.replace(/^[^.]+/, '*');

function ofIngress({ object: { spec = {} } }: Item<'ingresses'>): Backend[] {
  const tlsByHost = new Map(
    spec.tls?.flatMap(tls => orOne(tls.hosts).map(host => [host, tls])),
  );
  const to = (backend?: IIngressBackend, host = '', path = '') => {
    const { name, port } = backend?.service ?? {};
    // The AWS load balancer's way to name an action that is no Service.
    if (!name || port?.name === 'use-annotation') return [];
    const tls =
      tlsByHost.get(host) ??
      tlsByHost.get(wildcardOf(host)) ??
      tlsByHost.get(undefined);
    return {
      service: name,
      port: port?.number ?? port?.name,
      secret: tls?.secretName,
      ...at(tls !== undefined, host || undefined, path || '/'),
    };
  };
  return [
    ...(spec.rules ?? []).flatMap(({ host, http }) =>
      http
        ? http.paths.flatMap(({ path, backend }) => to(backend, host, path))
        : to(spec.defaultBackend, host),
    ),
    ...[to(spec.defaultBackend)].flat(),
  ];
}

function ofHttpRoute(route: Item): Backend[] {
  const {
    hostnames,
    parentRefs = [],
    rules = [],
  } = specOf<HttpRouteSpec>(route);
  // Only the Gateway knows the protocol, and it is often in another namespace.
  const gateways = parentRefs.filter(({ kind }) => kind !== 'Service');
  const isSecure = gateways.some(
    ({ port, sectionName = '' }) =>
      port !== 80 && !/^(http|web)$/.test(sectionName),
  );
  return rules.flatMap(({ matches, backendRefs = [] }) =>
    backendRefs
      .filter(
        ({ group, kind = 'Service', weight }) =>
          !group && kind === 'Service' && weight !== 0,
      )
      .flatMap(({ name, namespace, port }) =>
        orOne(gateways.length > 0 ? hostnames : []).flatMap(host =>
          orOne(matches).map(match => {
            const { type, value = '/' } = match?.path ?? {};
            const path = type === 'RegularExpression' ? undefined : value;
            return {
              service: name,
              namespace,
              port,
              ...at(isSecure, host, path),
            };
          }),
        ),
      ),
  );
}

function ofVirtualService(route: Item): Backend[] {
  const { hosts, gateways = [], http = [] } = specOf<VirtualServiceSpec>(route);
  const isPublic = gateways.some(gateway => gateway !== 'mesh');
  return http.flatMap(({ match, route: targets = [] }) =>
    targets.flatMap(({ destination }) => {
      const [, service, namespace] = SERVICE_HOST.exec(destination.host) ?? [];
      if (!service) return [];
      const port = destination.port?.number;
      return orOne(isPublic ? hosts : []).flatMap(host =>
        orOne(match).map(each => {
          const path = each?.uri ? (each.uri.prefix ?? each.uri.exact) : '/';
          return { service, namespace, port, ...at(true, host, path) };
        }),
      );
    }),
  );
}

function ofOpenShiftRoute(route: Item): Backend[] {
  const spec = specOf<OpenShiftRouteSpec>(route);
  return [spec.to, ...(spec.alternateBackends ?? [])]
    .filter(({ weight }) => weight !== 0)
    .map(({ name }) => ({
      service: name,
      port: spec.port?.targetPort,
      secret: spec.tls?.externalCertificate?.name,
      ...at(Boolean(spec.tls), spec.host, spec.path || '/'),
    }));
}
