import { indexBy } from '../../core/indexBy';
import { describeFindings, type Finding } from '../../core/Manifest';
import { admittingPolicy } from '../access/networkPolicy';
import { inboundPorts, tcp } from '../access/peers';
import { ambientWarnings, openActuatorPaths } from '../application/mesh';
import { ingressPortOf } from '../application/services';
import { expose } from '../ingress/expose';
import { hostRivals } from '../ingress/hostRivals';
import { parseHost } from '../ingress/hosts';
import { meshModeOf, type RenderContext } from '../site/RenderContext';
import { shortened } from '../workload/hashes';
import { namespaceOf, routingLabels } from '../workload/labels';
import { finish, type Plan } from '../workload/Plan';
import { deadRoutes } from './deadRoutes';
import type { Routing } from './schema';

/** A finding for each route whose Application does not exist. */
export function checkRoutingTargets(
  routing: Routing,
  { cluster }: RenderContext,
): Finding[] {
  const namespace = namespaceOf(routing);
  return [...routing.spec.routes.entries()]
    .filter(([, { targetApp }]) => !cluster.application(targetApp, namespace))
    .map(([index, { targetApp }]) => ({
      field: `spec.routes.${index}.targetApp`,
      message: `there is no Application ${targetApp} in ${namespace}; create it, or correct the name`,
      transient: true,
    }));
}

/**
 * The objects of a Routing that `validateRouting` accepts, and what it asks for in vain on this cluster.
 * Throws what `checkRoutingTargets` finds.
 */
export function planRouting(routing: Routing, context: RenderContext): Plan {
  const missing = checkRoutingTargets(routing, context);
  if (missing.length > 0) throw new Error(describeFindings(missing));
  const { site, cluster } = context;
  const { name } = routing.metadata;
  const { hostname, redirectToHTTPS = true, ...spec } = routing.spec;
  const namespace = namespaceOf(routing);
  const mesh = meshModeOf(context, namespace);
  const targetOf = (app: string) => cluster.application(app, namespace)!;
  const routes = spec.routes.map(route => {
    const target = targetOf(route.targetApp);
    const port = route.port || target.spec.port;
    return {
      name: route.targetApp,
      pathPrefix: route.pathPrefix,
      rewrite: route.rewriteUri,
      service: route.targetApp,
      port,
      openActuatorPaths: openActuatorPaths(target, mesh, site),
      podPort: port === target.spec.port ? ingressPortOf(target).port : port,
    };
  });
  const ingressName = `${name}-routing-ingress`;
  const exposed = expose(
    {
      namespace,
      hosts: [parseHost(hostname)],
      routes,
      redirect: redirectToHTTPS,
      standard: spec.routingProvider === 'Standard',
      shared: spec.ownership === 'Shared',
      names: {
        base: `${name}-routing`,
        virtualService: ingressName,
        forHost: () => ingressName,
        certificate: () => shortened(`${namespace}-${ingressName}`),
      },
    },
    context,
  );
  const targets = indexBy(routes, ({ service }) => [service]);
  const from = exposed.entrances.flat();
  const policies = [...targets].flatMap(([app, toApp]) => {
    const podPorts = new Set(toApp.map(({ podPort }) => podPort));
    const ports = inboundPorts([...podPorts].map(tcp), mesh);
    return admittingPolicy(
      `${name}-${app}-istio-ingress`,
      { app, mesh },
      { from, ports },
      site,
    );
  });
  const { objects, warnings } = finish(
    [...exposed.drafts, ...policies],
    context,
    namespace,
    () => routingLabels(routing),
  );
  return {
    objects,
    hostnames: exposed.hostnames,
    warnings: [
      ...deadRoutes(routing, context).map(({ index, ...warning }) => warning),
      ...hostRivals(routing, cluster),
      ...exposed.warnings,
      ...[...targets.keys()].flatMap(app =>
        ambientWarnings(targetOf(app), mesh, site),
      ),
      ...warnings,
    ],
  };
}
