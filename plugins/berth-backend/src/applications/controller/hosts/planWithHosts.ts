import {
  ownedIn,
  TerminalError,
  type KubeClient,
  type KubeObject,
  type Live,
  type Owner,
  type WatchCache,
} from '@berth/kube';
import {
  KINDS,
  mechanismOf,
  meshModeOf,
  renderSharedHost,
  type Plan,
  type RenderContext,
} from '@berth/manifests';
import { isTrue } from '../../../platform/status/conditions';
import type { SiteContext } from '../../renderContextOf';
import type { Facts } from '../Facts';
import { hostsOf, isShared, isStandard, type Exposed } from '../resources';
import { scopeOf } from '../scopes';
import { foreignCertificates } from './foreignCertificates';
import { checkGatewayConflicts } from './gatewayConflicts';
import { contestedHosts } from './hostClaims';
import {
  byEvidence,
  isIssued,
  obstaclesOf,
  type Certificate,
} from './obstacles';

export interface HostsRequest {
  owner: Owner & { resource: Live<Exposed> };
  context: SiteContext;
  plan(context: RenderContext): Plan;
  cache: WatchCache;
  client: KubeClient;
}

/** Plans a resource with the hostnames that it may have, on the routing that can serve them now. */
export async function planWithHosts(request: HostsRequest): Promise<Facts> {
  const { owner, context, cache } = request;
  const { resource } = owner;
  const { site } = context;
  const migrates = site.ingress.provider === 'istio' && isStandard(resource);
  if (hostsOf(resource).length === 0)
    return {
      ...request.plan(context),
      standard: migrates ? { legacyActive: false } : undefined,
    };
  checkMesh(resource, context);

  const listens = mechanismOf(isStandard(resource), site) === 'listenerSets';
  const { withheld, shared } = await contestedHosts(resource, site, cache);
  const [certificates] = await cache.synced(scopeOf(KINDS.certificate));
  const issued = (ownedIn(certificates, owner) as Certificate[])
    .filter(isIssued)
    .map(({ metadata }) => metadata.name);
  const planWith = (keepLegacyRouting?: boolean) =>
    request.plan({
      ...context,
      keepLegacyRouting,
      issued,
      withheldHosts: withheld.map(({ host }) => host),
    });

  let plan = planWith();
  const wanted = listens ? withSharedObjects(resource, plan, context) : [];
  const pathConflict = await checkGatewayConflicts(owner, wanted, cache);
  const standard = migrates
    ? await standardOf(request, plan, wanted)
    : undefined;
  if (standard?.legacyActive) plan = planWith(true);

  const { namespace } = site.ingress;
  const foreign = await foreignCertificates(
    owner,
    plan.objects,
    namespace,
    cache,
  );
  if (foreign.length > 0) {
    withheld.push(...foreign);
    plan = planWith(standard?.legacyActive);
  }
  // With Standard under Istio, the conditions tell of these.
  const obstacles = standard
    ? []
    : await obstaclesOf(listens ? wanted : plan.objects, cache);
  const [worst] = obstacles.sort(byEvidence);
  return {
    ...plan,
    warnings: [
      ...shared.map(({ message }) => ({ reason: 'HostnameConflict', message })),
      ...obstacles.map(({ reason, message }) => ({ reason, message })),
      ...plan.warnings,
    ],
    rollout: worst?.health && { health: worst.health, message: worst.message },
    withheld,
    standard,
    pathConflict,
  };
}

export function checkMesh(resource: Exposed, context: RenderContext): void {
  const { metadata } = resource;
  if (
    context.site.ingress.provider !== 'istio' ||
    !isStandard(resource) ||
    hostsOf(resource).length === 0 ||
    meshModeOf(context, metadata.namespace!) !== 'none'
  )
    return;
  throw new TerminalError(
    `spec.routingProvider: Standard needs namespace ${metadata.namespace} in the mesh; label it with istio.io/rev or istio.io/dataplane-mode=ambient`,
    'NamespaceNotInMesh',
  );
}

function withSharedObjects(
  resource: Exposed,
  { objects, hostnames = [] }: Plan,
  context: RenderContext,
): KubeObject[] {
  const redirect = resource.spec.redirectToHTTPS ?? true;
  const shared = isShared(resource) ? hostnames : [];
  return [
    ...shared.flatMap(host =>
      renderSharedHost({ host, redirect, members: [] }, context),
    ),
    ...objects,
  ];
}

async function standardOf(
  { owner, context, cache, client }: HostsRequest,
  plan: Plan,
  wanted: KubeObject[],
): Promise<NonNullable<Facts['standard']>> {
  const { metadata, status } = owner.resource;
  const wasServing =
    isTrue(status, 'StandardRoutingReady') &&
    status?.conditions?.[0].observedGeneration === metadata.generation;
  const lacking = [KINDS.listenerSet, KINDS.httpRoute].find(
    kind => !context.cluster.serves(kind),
  );
  const unrouted = hostsOf(owner.resource).find(
    ({ name }) => !plan.hostnames?.includes(name),
  );
  const waitingFor =
    (lacking && `the cluster does not serve ${lacking.kind}`) ??
    (unrouted && `${unrouted.name} has no listener`) ??
    (await obstaclesOf(wanted, cache, wasServing ? undefined : client))[0]
      ?.message;
  const legacy = await cache.synced(
    ...[KINDS.istioGateway, KINDS.virtualService].map(scopeOf),
  );
  return {
    waitingFor,
    legacyActive:
      waitingFor !== undefined &&
      legacy.some(informer => ownedIn(informer, owner).length > 0),
  };
}
