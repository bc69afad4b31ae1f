import {
  isWorkload,
  labelsOfRule,
  type Application,
  type DeadRoute,
  type Deployable,
  type Routing,
} from '@berth/manifests';
import type { Call, Party } from '@berth/plugin-berth-common';
import { hostnamesOf } from '../../platform/status/deployableSummary';

type Policy = NonNullable<Application['spec']['accessPolicy']>;
type Rule = NonNullable<Policy['inbound']>['rules'][number];
type Direction = Call['direction'];

export interface Neighbourhood {
  /** Only those that the caller may see, so that no verdict tells of another. */
  others: Deployable[];
  labelsOf(namespace: string): Record<string, string>;
  deadRoutesOf(routing: Routing): DeadRoute[];
  /** Whether a NetworkPolicy stops all its traffic in that direction but what a rule admits. */
  isClosed(workload: Deployable, side: 'inbound' | 'outbound'): boolean;
}

/** The name that a rule knows it by. */
export function callName({ kind, metadata }: Deployable): string {
  return kind === 'SKIPJob' ? `${metadata.name}-skipjob` : metadata.name;
}

function policyOf(resource: Deployable): Policy {
  return (isWorkload(resource) && resource.spec?.accessPolicy) || {};
}

function rulesOf(resource: Deployable, direction: Direction): Rule[] {
  return (
    policyOf(resource)[direction === 'in' ? 'inbound' : 'outbound']?.rules ?? []
  );
}

function partyOf({ kind, metadata: { name, namespace } }: Deployable): Party {
  return { kind, name, namespace };
}

/** Whether one of the two names the other, in any namespace. It picks those that are worth an access review. */
export function mayConcern(self: Deployable): (other: Deployable) => boolean {
  const namesIn = (resource: Deployable) =>
    resource.kind === 'Routing'
      ? (resource.spec?.routes ?? []).map(({ targetApp }) => targetApp)
      : [...rulesOf(resource, 'in'), ...rulesOf(resource, 'out')].map(
          ({ application }) => application,
        );
  const named = new Set(namesIn(self));
  return other =>
    named.has(callName(other)) || namesIn(other).includes(callName(self));
}

/** The traffic to and from `self`. A call between workloads needs a rule at each end that is closed. */
export function callsOf(self: Deployable, around: Neighbourhood): Call[] {
  const hosts = (names: string[], direction: Direction) =>
    [...new Set(names)].map((name): Call => ({
      direction,
      party: { kind: 'Host', name },
      verdict: 'allowed',
    }));
  const external = policyOf(self).outbound?.external ?? [];
  return [
    ...hosts(hostnamesOf(self), 'in'),
    ...routedCalls(self, around),
    ...workloadCalls(self, 'in', around),
    ...workloadCalls(self, 'out', around),
    ...hosts(
      external.map(({ host }) => host),
      'out',
    ),
  ];
}

function routedCalls(
  self: Deployable,
  { others, deadRoutesOf }: Neighbourhood,
): Call[] {
  const { name, namespace } = self.metadata;
  const near = others.filter(other => other.metadata.namespace === namespace);
  const routesOf = (resource: Deployable) => {
    if (resource.kind !== 'Routing' || !resource.spec) return [];
    const dead = deadRoutesOf(resource);
    return resource.spec.routes.map((route, at) => ({
      ...route,
      fault: dead.find(({ index }) => index === at)?.message,
    }));
  };
  /** One call for the paths that reach the target, and one for those that do not. */
  const callsBy = (
    routes: ReturnType<typeof routesOf>,
    target: string,
    call: Pick<Call, 'direction' | 'party'>,
  ) => {
    const own = routes.filter(({ targetApp }) => targetApp === target);
    const paths = own.flatMap(one => (one.fault ? [] : one.pathPrefix));
    const faults = own.flatMap(({ fault }) => fault ?? []);
    const calls: Call[] = [
      { ...call, verdict: 'allowed', note: paths.join(', ') },
      { ...call, verdict: 'blocked', note: faults.join('. ') },
    ];
    return calls.filter(({ note }) => note);
  };
  if (self.kind === 'Application')
    return near.flatMap(other =>
      callsBy(routesOf(other), name, {
        direction: 'in',
        party: partyOf(other),
      }),
    );
  const routes = routesOf(self);
  return [...new Set(routes.map(({ targetApp }) => targetApp))].flatMap(
    target => {
      const app = near.find(
        other => other.kind === 'Application' && other.metadata.name === target,
      );
      return app
        ? callsBy(routes, target, { direction: 'out', party: partyOf(app) })
        : unknown('out', target, namespace!);
    },
  );
}

function workloadCalls(
  self: Deployable,
  direction: Direction,
  { others, labelsOf, isClosed }: Neighbourhood,
): Call[] {
  if (!isWorkload(self)) return [];
  const names = (rule: Rule, owner: Deployable, other: Deployable) => {
    if (rule.application !== callName(other)) return false;
    const { namespace = '' } = other.metadata;
    const labels = labelsOfRule(rule);
    return labels
      ? Object.entries(labels).every(
          ([key, value]) => labelsOf(namespace)[key] === value,
        )
      : (rule.namespace || owner.metadata.namespace) === namespace;
  };
  const own = rulesOf(self, direction);
  const workloads = others.filter(isWorkload);
  const known = workloads.flatMap((other): Call[] => {
    const here = own.some(rule => names(rule, self, other));
    const there = rulesOf(other, direction === 'in' ? 'out' : 'in').some(rule =>
      names(rule, other, self),
    );
    const party = partyOf(other);
    if (here === there)
      return here ? [{ direction, party, verdict: 'allowed' }] : [];
    const [lacking, lacked] = here ? [other, self] : [self, other];
    const side = (direction === 'in') === here ? 'outbound' : 'inbound';
    const note = `${lacking.metadata.name} has no ${side} rule for ${callName(lacked)}`;
    return isClosed(lacking, side)
      ? [{ direction, party, verdict: 'blocked', note }]
      : [
          {
            direction,
            party,
            verdict: 'allowed',
            note: `${note}, but no policy closes it`,
          },
        ];
  });
  const unmatched = own
    .filter(rule => !workloads.some(other => names(rule, self, other)))
    .map(rule => {
      const labels = Object.entries(labelsOfRule(rule) ?? {});
      return unknown(
        direction,
        rule.application,
        labels.length > 0
          ? `namespaces with ${labels.map(pair => pair.join('=')).join(', ')}`
          : rule.namespace || self.metadata.namespace!,
      );
    });
  return [...known, ...unmatched];
}

function unknown(direction: Direction, name: string, namespace: string): Call {
  return {
    direction,
    party: { kind: 'Unknown', name, namespace },
    verdict: 'unknown',
    note: 'It does not exist, or you may not see it',
  };
}
