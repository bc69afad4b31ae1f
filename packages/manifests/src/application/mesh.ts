import { KINDS } from '../site/kinds';
import type { Site } from '../site/siteOf';
import { sidecarEndpoint } from '../workload/monitoring';
import { unlessEmpty, type Draft } from '../workload/Plan';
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

export function authorizationPolicy(
  { metadata: { name }, spec }: Application,
  { ingress }: Site,
): Draft[] {
  const { allowAll, allowList = [] } = spec.authorizationSettings ?? {};
  if (allowAll) return [];
  const operation = {
    paths: ['/actuator*'],
    notPaths: unlessEmpty(allowList.filter(at => at.startsWith('/actuator'))),
  };
  const namespaces = new Set(
    [ingress.external, ingress.internal].map(
      ({ podNamespace }) => podNamespace ?? ingress.namespace,
    ),
  );
  return [
    {
      ...KINDS.authorizationPolicy,
      metadata: { name: `${name}-default-deny` },
      spec: {
        selector: { matchLabels: { app: name } },
        action: 'DENY',
        rules: [
          {
            from: [{ source: { namespaces: [...namespaces] } }],
            to: [{ operation }],
          },
        ],
      },
    },
  ];
}

export function serviceMonitor(workload: Workload, site: Site): Draft[] {
  const { name, namespace, app, mesh } = workload;
  if (mesh !== 'sidecar') return [];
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
