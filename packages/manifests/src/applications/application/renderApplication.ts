import { checkExternalAddresses } from '../access/checkAccessPolicy';
import { accessPolicy } from '../access/networkPolicy';
import { resolveOutbound } from '../access/outbound';
import { inboundPorts } from '../access/peers';
import { serviceEntries } from '../access/serviceEntries';
import { expose } from '../ingress/expose';
import type { Exposure } from '../ingress/Exposure';
import { hostRivals } from '../ingress/hostRivals';
import { parseHosts } from '../ingress/hosts';
import { loginClients } from '../login/clients';
import { planTokenChecks } from '../login/tokenChecks';
import type { Manifest } from '../../core/Manifest';
import type { MeshMode, RenderContext } from '../site/RenderContext';
import type { Site } from '../site/siteOf';
import { gcpConfig, gcpWarnings, serviceAccount } from '../workload/gcp';
import { hashOf } from '../workload/hashes';
import { applicationLabels, namespaceOf } from '../workload/labels';
import { telemetry } from '../workload/monitoring';
import { finish, ignored, type Plan } from '../workload/Plan';
import { priorityWarnings } from '../workload/priorityClasses';
import { workloadOf } from '../workload/Workload';
import {
  ambientWarnings,
  authorizationPolicy,
  meshWarnings,
  openActuatorPaths,
  peerAuthentication,
  retriesOf,
  serviceMonitor,
} from './mesh';
import { labelsFor, resourceLabelWarnings } from './resourceLabels';
import {
  autoscaler,
  disruptionBudget,
  scalingOf,
  scalingWarnings,
  unknownReplicaKeys,
} from './scaling';
import type { Application } from './schema';
import { ingressPortOf, services } from './services';
import { runner } from './workloads';

/** The objects of an Application that `validateApplication` accepts. */
export function renderApplication(
  app: Application,
  context: RenderContext,
): Manifest[] {
  return planApplication(app, context).objects;
}

/** Those objects, and what the Application asks for in vain on this cluster. */
export function planApplication(
  app: Application,
  context: RenderContext,
): Plan {
  const { site, cluster } = context;
  const workload = workloadOf(app, app.metadata.name, context);
  const { name, namespace, mesh } = workload;
  const labelsOf = (kind: string) => labelsFor(app, kind);
  const scaling = scalingOf(app, site);
  const running = runner(app, workload, labelsOf('Pod'), context);
  const exposed = expose(exposureOf(app, mesh, site), context);
  const outbound = resolveOutbound(workload, context);
  const ports = inboundPorts([ingressPortOf(app)], mesh);
  const tokens = planTokenChecks(app, mesh, context);
  const drafts = [
    serviceAccount(workload),
    ...gcpConfig(workload, site),
    running.draft,
    ...services(app, workload),
    ...autoscaler(app, scaling),
    ...disruptionBudget(app, scaling),
    ...accessPolicy(workload, { ...exposed, ports, outbound }, context),
    ...serviceEntries(workload, name, site),
    ...exposed.drafts,
    peerAuthentication(workload),
    ...loginClients(app, context),
    ...tokens.drafts,
    ...authorizationPolicy(app, mesh, site, tokens),
    telemetry(workload, `${name}-application`, applicationLabels(app), site),
    ...serviceMonitor(workload, site),
  ];
  const { objects, warnings } = finish(drafts, context, namespace, labelsOf);
  return {
    objects,
    hostnames: exposed.hostnames,
    hasUnresolvedRules: outbound.some(rule => rule.ports.length === 0),
    warnings: [
      ...outbound.flatMap(rule => rule.warnings),
      ...hostRivals(app, cluster),
      ...exposed.warnings,
      ...(exposed.hostnames.length > 0 ? ambientWarnings(app, mesh, site) : []),
      ...tokens.warnings,
      ...running.warnings,
      ...gcpWarnings(workload, site),
      ...resourceLabelWarnings(app, drafts),
      ...ignored([
        ...unknownReplicaKeys(app),
        ...checkExternalAddresses(app.spec.accessPolicy),
      ]),
      ...meshWarnings(workload, context),
      ...scalingWarnings(app, scaling),
      ...priorityWarnings(workload, site),
      ...warnings,
    ],
  };
}

function exposureOf(app: Application, mesh: MeshMode, site: Site): Exposure {
  const { name } = app.metadata;
  const { ingresses, port, redirectToHTTPS = true, routingProvider } = app.spec;
  const namespace = namespaceOf(app);
  const forHost = (host: string) => `${name}-ingress-${hashOf(host)}`;
  return {
    namespace,
    hosts: parseHosts(ingresses),
    routes: [
      {
        name: 'default-app-route',
        service: name,
        port,
        openActuatorPaths: openActuatorPaths(app, mesh, site),
      },
    ],
    redirect: redirectToHTTPS,
    standard: routingProvider === 'Standard',
    retries: retriesOf(app),
    names: {
      base: name,
      virtualService: `${name}-ingress`,
      forHost,
      certificate: host => `${namespace}-${forHost(host)}`,
    },
  };
}
