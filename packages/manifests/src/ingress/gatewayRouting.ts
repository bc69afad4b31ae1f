import { KINDS } from '../site/kinds';
import type { Site } from '../site/siteOf';
import { hashOf } from '../workload/hashes';
import type { Draft } from '../workload/Plan';
import {
  certificates,
  entranceOf,
  type Exposure,
  type Route,
} from './Exposure';

const GROUP = 'gateway.networking.k8s.io';

export const sharedListenerName = (host: string) =>
  `shared-listener-${hashOf(host)}`;

/** Each host gets listeners of its own on the Gateway. A shared Routing only adds its routes to those that all share. */
export function listenerSetRouting(exposure: Exposure, site: Site): Draft[] {
  const { hosts, routes, names, redirect, shared } = exposure;
  const hostnames = hosts.map(({ name }) => name);
  if (shared) {
    const parents = hostnames.map(host => ({
      ...listenerOf(sharedListenerName(host), 'https'),
      namespace: site.ingress.namespace,
    }));
    return [backendRoute(names.base, hostnames, parents, routes)];
  }
  const setOf = (host: string) => `${names.base}-listener-${hashOf(host)}`;
  const parents = (section: string) =>
    hostnames.map(host => listenerOf(setOf(host), section));
  return [
    ...certificates(exposure, site),
    ...hosts.map(({ name: host, secret = names.certificate(host) }) =>
      listenerSet({ name: setOf(host), host, secret }, site),
    ),
    ...(redirect
      ? [redirectRoute(`${names.base}-redirect`, hostnames, parents('http'))]
      : []),
    backendRoute(names.base, hostnames, parents('https'), routes),
  ];
}

/** On the Gateway's own listeners, which hold the certificates. One route a host, so that none reaches the other Gateway. */
export function directRouting(exposure: Exposure, site: Site): Draft[] {
  const { hosts, routes, names, redirect } = exposure;
  const { namespace, httpListener, httpsListener } = site.ingress;
  return hosts.flatMap(({ name: host }) => {
    const name = names.forHost(host);
    const parents = (sectionName?: string) => [
      {
        group: GROUP,
        kind: 'Gateway',
        name: entranceOf(host, site).gateway,
        namespace,
        sectionName,
      },
    ];
    return redirect
      ? [
          redirectRoute(`${name}-redirect`, [host], parents(httpListener)),
          backendRoute(name, [host], parents(httpsListener), routes),
        ]
      : [backendRoute(name, [host], parents(), routes)];
  });
}

export function listenerOf(name: string, sectionName: string) {
  return { group: GROUP, kind: 'ListenerSet', name, sectionName };
}

export function listenerSet(
  listener: { name: string; host: string; secret: string; shared?: boolean },
  site: Site,
): Draft {
  const { name, host: hostname, secret, shared } = listener;
  const routesFrom = (from: string) =>
    shared ? { namespaces: { from } } : undefined;
  return {
    ...KINDS.listenerSet,
    metadata: { name },
    spec: {
      parentRef: {
        name: entranceOf(hostname, site).gateway,
        namespace: site.ingress.namespace,
      },
      listeners: [
        {
          name: 'http',
          hostname,
          port: 80,
          protocol: 'HTTP',
          allowedRoutes: routesFrom('Same'),
        },
        {
          name: 'https',
          hostname,
          port: 443,
          protocol: 'HTTPS',
          tls: { mode: 'Terminate', certificateRefs: [{ name: secret }] },
          allowedRoutes: routesFrom('All'),
        },
      ],
    },
  };
}

export function redirectRoute(
  name: string,
  hostnames: string[],
  parentRefs: object[],
): Draft {
  const filter = {
    type: 'RequestRedirect',
    requestRedirect: { scheme: 'https', statusCode: 308 },
  };
  return {
    ...KINDS.httpRoute,
    metadata: { name },
    spec: { parentRefs, hostnames, rules: [{ filters: [filter] }] },
  };
}

function backendRoute(
  name: string,
  hostnames: string[],
  parentRefs: object[],
  routes: Route[],
): Draft {
  const rewrite = {
    type: 'URLRewrite',
    urlRewrite: {
      path: { type: 'ReplacePrefixMatch', replacePrefixMatch: '/' },
    },
  };
  return {
    ...KINDS.httpRoute,
    metadata: { name },
    spec: {
      parentRefs,
      hostnames,
      rules: routes.map(route => ({
        name: route.name,
        matches: [
          { path: { type: 'PathPrefix', value: route.pathPrefix ?? '/' } },
        ],
        filters: route.rewrite ? [rewrite] : undefined,
        backendRefs: [{ name: route.service, port: route.port }],
      })),
    },
  };
}
