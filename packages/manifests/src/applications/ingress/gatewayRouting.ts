import { chunksOf } from '../../core/chunksOf';
import { KINDS } from '../../core/kinds';
import type { RenderContext } from '../site/RenderContext';
import type { Site } from '../site/siteOf';
import { hashOf } from '../workload/hashes';
import type { Draft } from '../workload/Plan';
import { actuatorRules } from './actuatorRules';
import {
  certificates,
  entranceOf,
  withSlash,
  type Exposure,
  type Route,
} from './Exposure';

const GROUP = 'gateway.networking.k8s.io';
/** The most hostnames, and the most rules, of one HTTPRoute. */
const PER_ROUTE = 16;

export const sharedListenerName = (host: string) =>
  `shared-listener-${hashOf(host)}`;

/** Each host gets listeners of its own on the Gateway. A shared Routing only adds its routes to those that all share. */
export function listenerSetRouting(
  exposure: Exposure,
  context: RenderContext,
): Draft[] {
  const { site } = context;
  const { hosts, routes, names, redirect, shared } = exposure;
  const hostnames = hosts.map(({ name }) => name);
  const rules = backendRules(routes, context);
  if (shared) {
    const parentOf = (host: string) => ({
      ...listenerOf(sharedListenerName(host), 'https'),
      namespace: site.ingress.namespace,
    });
    return httpRoutes(names.base, hostnames, parentOf, rules);
  }
  const setOf = (host: string) => `${names.base}-listener-${hashOf(host)}`;
  const on = (section: string) => (host: string) =>
    listenerOf(setOf(host), section);
  return [
    ...certificates(exposure, site),
    ...hosts.map(({ name: host, secret = names.certificate(host) }) =>
      listenerSet({ name: setOf(host), host, secret }, site),
    ),
    ...(redirect
      ? httpRoutes(
          `${names.base}-redirect`,
          hostnames,
          on('http'),
          redirectRules(context),
        )
      : []),
    ...httpRoutes(names.base, hostnames, on('https'), rules),
  ];
}

/** On the Gateway's own listeners, which hold the certificates. One route a host, so that none reaches the other Gateway. */
export function directRouting(
  exposure: Exposure,
  context: RenderContext,
): Draft[] {
  const { site } = context;
  const { hosts, routes, names, redirect } = exposure;
  const { namespace, httpListener, httpsListener } = site.ingress;
  const rules = backendRules(routes, context);
  const on = (sectionName?: string) => (host: string) => ({
    group: GROUP,
    kind: 'Gateway',
    name: entranceOf(host, site).gateway,
    namespace,
    sectionName,
  });
  return hosts.flatMap(({ name: host }) => {
    const name = names.forHost(host);
    return redirect
      ? [
          ...httpRoutes(
            `${name}-redirect`,
            [host],
            on(httpListener),
            redirectRules(context),
          ),
          ...httpRoutes(name, [host], on(httpsListener), rules),
        ]
      : httpRoutes(name, [host], on(), rules);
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

/** Status 308 and the names of rules are Skiperator's. Gateway API before 1.5, which has no ListenerSet, refuses them. */
function isSkiperatorStyle({ site, cluster }: RenderContext): boolean {
  return site.asSkiperator && cluster.serves(KINDS.listenerSet);
}

export function redirectRules(context: RenderContext): object[] {
  const statusCode = isSkiperatorStyle(context) ? 308 : 301;
  const requestRedirect = { scheme: 'https', statusCode };
  return [{ filters: [{ type: 'RequestRedirect', requestRedirect }] }];
}

function backendRules(routes: Route[], context: RenderContext): object[] {
  return routes.flatMap(route => {
    const { name, pathPrefix = '/', rewrite, service, port } = route;
    const own = {
      path: pathPrefix,
      isExact: false,
      isOpen: true,
      rewriteTo: rewrite ? '/' : undefined,
    };
    return [...actuatorRules(route, [withSlash(pathPrefix)]), own].map(
      ({ path, isExact, isOpen, rewriteTo }) => ({
        name: isSkiperatorStyle(context) ? name : undefined,
        matches: [
          { path: { type: isExact ? 'Exact' : 'PathPrefix', value: path } },
        ],
        // The gateway itself answers a rule without a backend, with an error.
        ...(isOpen && {
          filters: rewriteTo && [rewriting(rewriteTo, isExact)],
          backendRefs: [{ name: service, port }],
        }),
      }),
    );
  });
}

function rewriting(to: string, isExact: boolean) {
  const path = isExact
    ? { type: 'ReplaceFullPath', replaceFullPath: to }
    : { type: 'ReplacePrefixMatch', replacePrefixMatch: to };
  return { type: 'URLRewrite', urlRewrite: { path } };
}

/** As many routes as the hostnames and the rules need. No Application's name has a dot, so the further names are free. */
export function httpRoutes(
  name: string,
  hostnames: string[],
  parentOf: (host: string) => object,
  rules: object[],
): Draft[] {
  return chunksOf(hostnames, PER_ROUTE)
    .flatMap(hosts =>
      chunksOf(rules, PER_ROUTE).map(some => ({
        parentRefs: hosts.map(parentOf),
        hostnames: hosts,
        rules: some,
      })),
    )
    .map((spec, index) => ({
      ...KINDS.httpRoute,
      metadata: { name: index === 0 ? name : `${name}.${index + 1}` },
      spec,
    }));
}
