import { isCustom, reportOf, specOf, type Condition } from '../objects/custom';
import { indexed } from '../objects/Inventory';
import { gapIn, waysFrom } from '../objects/links';
import type { Item } from '../objects/types';
import { listed, msSince, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { PATIENCE } from './patience';

interface RouteStatus {
  /** Of an HTTPRoute. */
  parents?: {
    parentRef?: { kind?: string; name?: string };
    conditions?: Condition[];
  }[];
  /** Of an OpenShift Route. */
  ingress?: { routerName?: string; conditions?: Condition[] }[];
  /** Of a VirtualService, where Istio's analysis is on. */
  validationMessages?: { level?: string; type?: { name?: string } }[];
}

const nameOf = ({ object }: Item) =>
  `The ${object.kind} ${object.metadata.name}`;

export function diagnoseRoute(route: Item, facts: Facts): Finding | undefined {
  const ageMs = msSince(route.object.metadata.creationTimestamp, facts.now);
  if (ageMs < PATIENCE.apply) return undefined;
  return (
    leadsNowhere(route, facts) ??
    refused(route) ??
    (ageMs < PATIENCE.start ? undefined : ignored(route, facts))
  );
}

function leadsNowhere(
  route: Item,
  { inventory, sees }: Facts,
): Finding | undefined {
  if (!sees('Service')) return undefined;
  const way = waysFrom(route, inventory).find(each => gapIn(each, inventory));
  if (!way) return undefined;
  const sends = `${nameOf(route)} sends ${way.url ?? 'requests'} to`;
  const service = inventory.named('services', way.namespace, way.service);
  if (!service)
    return {
      level: 'broken',
      title: 'Route to a missing Service',
      cause: `${sends} the Service ${way.service}, which does not exist.`,
      nextStep:
        'Correct the name in the route, or deploy what should answer there.',
    };
  const ports = (service.object.spec?.ports ?? []).map(({ port, name }) =>
    name ? `${port} (${name})` : port,
  );
  return {
    level: 'broken',
    title: 'Route to a missing port',
    cause: `${sends} port ${way.port} of the Service ${way.service}, which has ${ports.length > 0 ? `only ${listed('port', ports)}` : 'no ports'}.`,
    nextStep: "Give the route one of the Service's own ports.",
  };
}

function refused(route: Item): Finding | undefined {
  if (route.type === 'ingresses') return undefined;
  const {
    parents = [],
    ingress = [],
    validationMessages = [],
  } = reportOf<RouteStatus>(route);
  const { generation } = route.object.metadata;
  const refusals = [
    ...parents.map(({ parentRef, conditions }) => ({
      by: `${parentRef?.kind ?? 'Gateway'} ${parentRef?.name}`,
      conditions,
    })),
    ...ingress.map(({ routerName, conditions }) => ({
      by: `router ${routerName}`,
      conditions,
    })),
  ].flatMap(({ by, conditions = [] }) =>
    conditions
      .filter(
        ({ type, status, reason, observedGeneration = generation }) =>
          /^(Accepted|Admitted|ResolvedRefs)$/.test(type) &&
          status === 'False' &&
          reason !== 'Pending' &&
          observedGeneration === generation,
      )
      .map(({ type, reason, message }) => ({
        words: `the ${by} ${type === 'ResolvedRefs' ? 'cannot follow its references' : 'does not accept it'} (${reason})`,
        message,
      })),
  );
  const errors = validationMessages
    .filter(({ level }) => level === 'ERROR')
    .map(({ type }) => ({
      words: `Istio finds the error ${type?.name} in it`,
      message: undefined,
    }));
  const [first] = [...refusals, ...errors];
  return (
    first && {
      level: 'broken',
      title: 'Route is not accepted',
      cause: `${nameOf(route)} is not served, since ${first.words}${first.message ? `: ${quoted(first.message)}` : '.'}`,
      nextStep:
        'Correct its hostname, parent or backends, or show these words to whoever runs the gateway.',
      evidence: first.message,
    }
  );
}

const hasAddress = ({ object }: Item<'ingresses'>) =>
  Boolean(object.status?.loadBalancer?.ingress?.length);

const servedClasses = indexed(
  inventory =>
    new Set(
      inventory.readEach(inventory.all('ingresses'), ingress =>
        hasAddress(ingress) ? [ingress.object.spec?.ingressClassName] : [],
      ),
    ),
);

/** Some controllers serve a route and never say so, so silence alone is a warning. */
function ignored(route: Item, { inventory }: Facts): Finding | undefined {
  const title = 'No controller has taken the route';
  if (route.type === 'ingresses') {
    if (hasAddress(route)) return undefined;
    const name = route.object.spec?.ingressClassName;
    const served = servedClasses(inventory);
    if (!name && served.size === 0) return undefined;
    return {
      level: served.size > 0 && !served.has(name) ? 'broken' : 'warning',
      title,
      cause: `${nameOf(route)} has no address, so no controller is known to serve ${name ? `its class ${name}` : 'it; it names no class'}.`,
      nextStep: "Set ingressClassName to one of the cluster's classes.",
    };
  }
  if (
    !isCustom(route, 'HTTPRoute') ||
    reportOf<RouteStatus>(route).parents?.length
  )
    return undefined;
  const parents =
    specOf<{ parentRefs?: { name: string }[] }>(route).parentRefs ?? [];
  return {
    level: 'warning',
    title,
    cause: `${nameOf(route)} has had no answer from ${
      parents.length > 0
        ? `the ${listed(
            'Gateway',
            parents.map(({ name }) => name),
          )}`
        : 'a Gateway, since it names none'
    }.`,
    nextStep: "Check the Gateway's name and namespace in parentRefs.",
  };
}
