import { isDeepStrictEqual } from 'node:util';
import {
  keyOf,
  type Kind,
  type Live,
  type Scope,
  type Watch,
} from '@berth/kube';
import { APPLICATION, KINDS, ROUTING } from '@berth/manifests';
import { conditionOf } from '../../platform/status/conditions';
import { SKIPERATOR_CONFIG_MAPS } from '../renderContextOf';
import { deniedDirections } from './defaultDeny';
import { hostnamesIn } from './hosts/gatewayObjects';
import { dependents, hostsClaimedBy, TERMS, type Managed } from './resources';
import { OPTIONAL_SCOPES, scopeOf } from './scopes';

interface Dependency {
  scope: Scope;
  /** The part that matters. A change that leaves it equal wakes nobody. */
  relevant(object: Live): unknown;
  terms?(object: Live): string[];
  /** A namespace all of whose resources are affected. */
  namespace?(object: Live): string | undefined;
}

const target = ({ metadata: { name, namespace } }: Live) => [
  TERMS.target(name, namespace),
  TERMS.target(name),
];

const EVERY_KIND: Dependency[] = [
  {
    scope: KINDS.namespace,
    relevant: ({ metadata }) => metadata.labels,
    terms: ({ metadata }) => [
      TERMS.namespaceLabels(),
      TERMS.namespaceLabels(metadata.name),
    ],
    namespace: ({ metadata }) => metadata.name,
  },
  { scope: KINDS.service, relevant: ({ spec }) => spec, terms: target },
  {
    scope: APPLICATION,
    relevant: ({ metadata }) => metadata.generation,
    terms: target,
  },
  {
    scope: KINDS.networkPolicy,
    relevant: deniedDirections,
    namespace: policy =>
      deniedDirections(policy).length > 0
        ? policy.metadata.namespace
        : undefined,
  },
];

const claimedBy = (resource: Live) => hostsClaimedBy(resource as Managed);

const WITH_HOSTS: Dependency[] = [
  ...[APPLICATION, ROUTING].map(scope => ({
    scope,
    relevant: (resource: Live) => [
      resource.metadata.generation,
      claimedBy(resource),
    ],
    terms: (resource: Live) => claimedBy(resource).map(TERMS.host),
  })),
  ...[KINDS.listenerSet, KINDS.httpRoute].map(kind => ({
    scope: scopeOf(kind),
    relevant: ({ spec, status }: Live) => [spec, status],
    terms: (object: Live) => hostnamesIn(object).map(TERMS.host),
  })),
  {
    scope: scopeOf(KINDS.certificate),
    relevant: ({ metadata, status }) => [metadata.labels, status],
    terms: ({ metadata, spec }) => [
      TERMS.secret(metadata.name),
      ...((spec as { dnsNames?: string[] } | undefined)?.dnsNames ?? []).map(
        TERMS.host,
      ),
    ],
  },
  {
    scope: scopeOf(KINDS.gateway),
    relevant: ({ status }) => conditionOf(status, 'Programmed'),
    terms: () => [TERMS.gateways],
  },
];

/** Wakes the resources of a kind when something changes that they read and do not own. */
export function watchesOf(kind: Kind, makes: Kind[]): Watch[] {
  const hosts = makes.includes(KINDS.certificate) ? WITH_HOSTS : [];
  return [
    { scope: SKIPERATOR_CONFIG_MAPS },
    // Every resource gets a pass when a watched kind starts or stops being served.
    ...OPTIONAL_SCOPES.map(scope => ({ scope, affected: () => [] })),
    ...[...EVERY_KIND, ...hosts].map(dependency => watchOf(kind, dependency)),
  ];
}

function watchOf(
  kind: Kind,
  { scope, relevant, terms, namespace }: Dependency,
): Watch {
  return {
    scope,
    affected(object, cache, other) {
      if (other && isDeepStrictEqual(relevant(object), relevant(other)))
        return [];
      const resources = cache.informer<Managed>(kind);
      const whole = namespace?.(object);
      return [
        ...(whole ? resources.list({ namespace: whole }) : []),
        ...(terms?.(object) ?? []).flatMap(term =>
          dependents.find(resources, term),
        ),
      ].map(({ metadata }) => keyOf(metadata));
    },
  };
}
