import { KINDS, type Kind } from '../../core/kinds';
import type { Entrance, SiteSettings, SkiperatorConfig } from './schema';
import {
  PUBLIC_ADDRESSES,
  SKIPERATOR_NAMESPACE,
  skiperatorSettings,
} from './skiperator';

export const ISTIO_NAMESPACE = 'istio-system';

/** All that differs between clusters, with the defaults filled in. */
export type Site = ReturnType<typeof siteOf>;

/** Settings win over Skiperator's values, on a cluster that has its config, and those over the neutral ones. */
export function siteOf(
  settings: SiteSettings,
  serves: (kind: Kind) => boolean,
  skiperator?: SkiperatorConfig,
  hasConfigMap = skiperator !== undefined,
) {
  const inherited = skiperator ? skiperatorSettings(skiperator) : {};
  const chosen = { ...inherited, ...settings };
  const openShift = serves(KINDS.clusterQuota);
  const topologyKeys = chosen.topologyKeys ?? ['kubernetes.io/hostname'];
  return {
    openShift,
    /** Where `skiperator-config` exists, the objects are Skiperator's own, faults included. A warning names each fault. */
    asSkiperator: hasConfigMap,
    /** OpenShift's default SCC assigns the user, and refuses a pod that names one. */
    userId: chosen.userId ?? (openShift ? undefined : 150),
    topologyKeys: [
      ...new Set(topologyKeys.map(key => key.trim()).filter(Boolean)),
    ],
    priorityClassPrefix: chosen.priorityClassPrefix,
    imagePullSecret: chosen.imagePullSecret,
    imagePullPolicy: chosen.imagePullPolicy ?? 'Always',
    clusterIssuer: chosen.clusterIssuer ?? 'cluster-issuer',
    tracingProvider: chosen.tracingProvider,
    scraper: chosen.scraper,
    monitorLabels: chosen.monitorLabels,
    gcp: chosen.gcp,
    ingress: ingressOf(settings, inherited, serves),
    baseline: {
      egress: [PUBLIC_ADDRESSES] as { cidr: string; except?: string[] }[],
      registryNamespace: 'berth-system',
      ...inherited.baseline,
      ...settings.baseline,
    },
  };
}

/**
 * The namespaces that policies trust or that settings are read from, which no
 * tenant may have. Skiperator's count everywhere, since its ConfigMaps can appear at any time.
 */
export function namespacesIn(settings: SiteSettings = {}): string[] {
  const named = [settings, skiperatorSettings({})].flatMap(
    ({ ingress, scraper, baseline }) => [
      ingress?.namespace,
      ingress?.external?.podNamespace,
      ingress?.internal?.podNamespace,
      scraper?.namespace,
      baseline?.dns?.namespace,
      baseline?.collector?.namespace,
      baseline?.registryNamespace,
    ],
  );
  return [
    ...new Set([ISTIO_NAMESPACE, SKIPERATOR_NAMESPACE, ...named]),
  ].flatMap(name => name ?? []);
}

function ingressOf(
  { ingress }: SiteSettings,
  inherited: SiteSettings,
  serves: (kind: Kind) => boolean,
) {
  const hasIstio = serves(KINDS.virtualService) && serves(KINDS.istioGateway);
  const withoutIstio = ingress?.external?.gateway ? 'gateway' : 'ingress';
  const provider = ingress?.provider ?? (hasIstio ? 'istio' : withoutIstio);
  const defaults =
    provider === 'istio'
      ? (inherited.ingress ?? {
          namespace: ISTIO_NAMESPACE,
          external: { podLabels: { istio: 'ingressgateway' } },
        })
      : undefined;
  const namespace = ingress?.namespace ?? defaults?.namespace;
  const entrance = (side: 'external' | 'internal'): Entrance => ({
    podNamespace: namespace,
    ...defaults?.[side],
    ...ingress?.[side],
  });
  return {
    provider,
    namespace: namespace ?? ISTIO_NAMESPACE,
    isNamespaceKnown: namespace !== undefined,
    internalDomains:
      ingress?.internalDomains ?? inherited.ingress?.internalDomains ?? [],
    external: entrance('external'),
    internal: entrance('internal'),
    annotations: ingress?.annotations,
    listenerSets: ingress?.listenerSets ?? false,
    httpListener: ingress?.httpListener ?? 'http',
    httpsListener: ingress?.httpsListener ?? 'https',
  };
}

/** The `from` of an Istio rule that is about the gateways. */
export function gatewaySource({ ingress }: Site) {
  const namespaces = [ingress.external, ingress.internal].map(
    ({ podNamespace }) => podNamespace ?? ingress.namespace,
  );
  return [{ source: { namespaces: [...new Set(namespaces)] } }];
}
