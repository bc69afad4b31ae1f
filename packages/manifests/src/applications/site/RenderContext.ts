import type { IServiceSpec } from 'kubernetes-models/v1';
import type { Application } from '../application/schema';
import type { Hosted } from '../ingress/hostRivals';
import type { Manifest } from '../../core/Manifest';
import type { Kind } from '../../core/kinds';
import type { Site } from './siteOf';

/** What a renderer may ask about a cluster. The answers do not change during one render. */
export interface ClusterView {
  serves(kind: Kind): boolean;
  namespaceLabels(namespace: string): Record<string, string>;
  /** The names of the namespaces that have all of these labels. */
  namespacesWith(labels: Record<string, string>): string[];
  service(name: string, namespace: string): IServiceSpec | undefined;
  application(name: string, namespace: string): Application | undefined;
  /** The Applications and Routings of a namespace that name this hostname. */
  withHostname(host: string, namespace: string): Hosted[];
}

/** All that the objects of a resource depend on, besides the resource. */
export interface RenderContext {
  site: Site;
  cluster: ClusterView;
  /** Its Deployment, StatefulSet, Job or CronJob as it is now. Pinned digests and immutable parts are kept from it. */
  live?: Manifest<{ spec?: unknown }>;
  /** The names of its Certificates whose Secret exists. */
  issued?: string[];
  /** The text of the Secrets that its token checks name. Without a cluster there is none. */
  loginSecrets?: Map<string, Record<string, string>>;
  /** Keeps the gateways out, since the policy that asks for a token does not exist yet. */
  awaitsTokenPolicy?: boolean;
  /** Hostnames that it may not have. */
  withheldHosts?: string[];
  /** Keeps Istio's own routing beside Gateway API routing that is not ready. */
  keepLegacyRouting?: boolean;
}

export type MeshMode = 'sidecar' | 'ambient' | 'none';

/** Skiperator knows sidecars only by the label `istio.io/rev`. */
export function meshModeOf(
  { site, cluster }: RenderContext,
  namespace: string,
): MeshMode {
  const labels = cluster.namespaceLabels(namespace);
  const isAmbient = labels['istio.io/dataplane-mode'] === 'ambient';
  if (!site.asSkiperator) {
    if (injects(labels)) return 'sidecar';
    // Istio's injector lets this label win over a revision, which then only picks the control plane.
    if (isAmbient && labels['istio-injection'] === 'disabled') return 'ambient';
  }
  if (labels['istio.io/rev']) return 'sidecar';
  return isAmbient ? 'ambient' : 'none';
}

export function injects(namespaceLabels: Record<string, string>): boolean {
  return namespaceLabels['istio-injection'] === 'enabled';
}
