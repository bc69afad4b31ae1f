import { ACTUATOR } from '../ingress/actuatorRules';
import type { TokenChecks } from '../login/tokenChecks';
import { KINDS } from '../../core/kinds';
import {
  injects,
  type MeshMode,
  type RenderContext,
} from '../site/RenderContext';
import { gatewaySource, type Site } from '../site/siteOf';
import { sidecarEndpoint } from '../workload/monitoring';
import {
  unlessEmpty,
  warnIf,
  type Draft,
  type Warning,
} from '../workload/Plan';
import type { Workload } from '../workload/Workload';
import type { Application } from './schema';

const ALWAYS_RETRIED = [
  'connect-failure',
  'refused-stream',
  'unavailable',
  'cancelled',
];
const NANOSECONDS: Record<string, number> = {
  ns: 1,
  us: 1e3,
  µs: 1e3,
  ms: 1e6,
  s: 1e9,
  m: 60e9,
  h: 3600e9,
};

export function peerAuthentication({ name, app }: Workload): Draft {
  return {
    ...KINDS.peerAuthentication,
    metadata: { name },
    spec: { selector: { matchLabels: { app } }, mtls: { mode: 'STRICT' } },
  };
}

/** The paths under `/actuator` that the ingresses may reach; `undefined` if they may reach all. */
function allowedActuatorPaths({ spec }: Application): string[] | undefined {
  const { allowAll, allowList = [] } = spec.authorizationSettings ?? {};
  return allowAll ? undefined : allowList.filter(at => at.startsWith(ACTUATOR));
}

/** An ambient node proxy reads no HTTP. It drops the paths from a DENY policy on the pods, and refuses all that is left. */
const readsNoPaths = (mesh: MeshMode, site: Site) =>
  mesh === 'ambient' && !site.asSkiperator;

/** For `Route`: where the mesh cannot close `/actuator`, each route to the Application does. */
export function openActuatorPaths(
  app: Application,
  mesh: MeshMode,
  site: Site,
): string[] | undefined {
  return readsNoPaths(mesh, site) ? allowedActuatorPaths(app) : undefined;
}

/** For an Application that a hostname leads to. */
export function ambientWarnings(
  app: Application,
  mesh: MeshMode,
  site: Site,
): Warning[] {
  return warnIf(
    mesh === 'ambient' && site.asSkiperator && allowedActuatorPaths(app),
    'AmbientRefusesIngress',
    `As under Skiperator, an AuthorizationPolicy closes /actuator, and in an ambient mesh that refuses every request from the gateways to ${app.metadata.name}; set its authorizationSettings.allowAll`,
  );
}

export function meshWarnings(
  { namespace, mesh, scrapesSidecar, spec }: Workload,
  { cluster }: RenderContext,
): Warning[] {
  const remedy =
    mesh === 'sidecar'
      ? 'its pods get the port for that when spec.image next changes'
      : 'the namespace is not labelled for sidecars';
  return [
    ...warnIf(
      mesh !== 'sidecar' && injects(cluster.namespaceLabels(namespace)),
      'MeshNotRecognised',
      `As under Skiperator, the label istio-injection does not count as a mesh; label namespace ${namespace} with istio.io/rev in its place`,
    ),
    ...warnIf(
      spec.prometheus && !scrapesSidecar,
      'MetricsNotCollected',
      `spec.prometheus has no effect here: metrics are collected through the Istio sidecar, and ${remedy}`,
    ),
  ];
}

export function authorizationPolicy(
  app: Application,
  mesh: MeshMode,
  site: Site,
  tokens: TokenChecks,
): Draft[] {
  const { name } = app.metadata;
  const allowed = allowedActuatorPaths(app);
  if (!allowed) return [];
  const decided = tokens.paths.filter(path => path.startsWith(ACTUATOR));
  const operation = {
    paths: [tokens.isClosed ? '*' : `${ACTUATOR}*`],
    notPaths: unlessEmpty([
      ...allowed,
      ...(tokens.isClosed ? [] : new Set(decided)),
    ]),
  };
  return [
    {
      ...KINDS.authorizationPolicy,
      metadata: { name: `${name}-default-deny` },
      spec: {
        // A policy on a Service is for its waypoint alone, if it has one.
        ...(readsNoPaths(mesh, site)
          ? { targetRefs: [{ group: '', kind: 'Service', name }] }
          : { selector: { matchLabels: { app: name } } }),
        action: 'DENY',
        rules: [
          {
            from: gatewaySource(site),
            to: [{ operation }],
          },
        ],
      },
    },
  ];
}

export function serviceMonitor(workload: Workload, site: Site): Draft[] {
  const { name, namespace, app, scrapesSidecar } = workload;
  if (!scrapesSidecar) return [];
  return [
    {
      ...KINDS.serviceMonitor,
      metadata: { name, labels: site.monitorLabels },
      spec: {
        selector: { matchLabels: { app } },
        namespaceSelector: { matchNames: [namespace] },
        endpoints: [sidecarEndpoint(workload)],
      },
    },
  ];
}

export function retriesOf({ spec }: Application): object | undefined {
  const retries = spec.istioSettings?.retries;
  if (!retries) return undefined;
  const {
    attempts = 2,
    perTryTimeout,
    retryOnHttpResponseCodes = [],
  } = retries;
  return {
    attempts,
    perTryTimeout: perTryTimeout && inSeconds(perTryTimeout),
    retryOn: [...ALWAYS_RETRIED, ...retryOnHttpResponseCodes].join(','),
  };
}

/** A Go duration as protobuf writes it: seconds, with 0, 3, 6 or 9 decimals. */
function inSeconds(duration: string): string {
  let total = 0;
  for (const [, amount, unit] of duration.matchAll(/([\d.]+)([^\d.]+)/g))
    total += Math.round(Number(amount) * NANOSECONDS[unit]);
  const decimals = String(total % 1e9)
    .padStart(9, '0')
    .replace(/(000)+$/, '');
  return `${Math.floor(total / 1e9)}${decimals && `.${decimals}`}s`;
}
