import { createHash } from 'node:crypto';
import {
  ownedIn,
  type Brakes,
  type ConditionReport,
  type ControllerDefinition,
  type KubeObject,
  type Outcome,
} from '@berth/kube';
import {
  CLUSTER_QUOTA,
  GROUP,
  PAAS,
  PAAS_CONFIG,
  PAAS_LABEL,
  PAAS_NS,
  renderPaas,
  type Paas,
  type PaasFacts,
  type Rules,
} from '@berth/manifests';
import { conditionsOf, finalizing, waitingFor } from './conditions';
import {
  CLUSTER_ROLE_BINDING,
  LIMIT_RANGE,
  NAMESPACE,
  PAAS_SECRETS,
  RESOURCE_QUOTA,
  ROLE_BINDING,
} from './kinds';
import { observePaas, type Observation } from './observePaas';
import { observeQuotas, type QuotaState } from './observeQuotas';
import { paasKeysOf } from './ownership';
import {
  bindingChangeAffects,
  missingBindings,
  withdrawAccounts,
} from './shared/capabilityBindings';
import { isPool, poolChangeAffects } from './shared/pools';

interface Facts extends Observation {
  quotas: QuotaState;
  configs: KubeObject[];
  /** What other loops have yet to make for this Paas. */
  awaited: string[];
}

export function paasController(
  rules: Rules,
  { mode }: Brakes,
): ControllerDefinition<Paas, Facts> {
  return {
    name: 'paas-controller',
    kind: PAAS,
    finalizer: 'paas.cpet.belastingdienst.nl/finalizer',
    owns: [
      NAMESPACE,
      LIMIT_RANGE,
      ROLE_BINDING,
      PAAS_SECRETS,
      CLUSTER_QUOTA,
      GROUP,
    ],
    watches: [
      { scope: PAAS_CONFIG },
      {
        scope: PAAS_NS,
        affected: ({ metadata }, cache) =>
          paasKeysOf(metadata.namespace, cache),
      },
      {
        scope: RESOURCE_QUOTA,
        affected: ({ metadata }, cache) =>
          paasKeysOf(metadata.namespace, cache),
      },
      { scope: CLUSTER_QUOTA, affected: poolChangeAffects },
      { scope: CLUSTER_ROLE_BINDING, affected: bindingChangeAffects },
    ],
    identityLabels: paas => ({ [PAAS_LABEL]: paas.metadata.name }),
    ownerKey: labels => labels[PAAS_LABEL],
    // A namespace may have labels that an administrator relies on, and their origin cannot be told.
    inherits: live => live.kind !== NAMESPACE.kind,
    bases: ({ configs, around }) => [
      { scope: PAAS_CONFIG, objects: configs },
      ...[...around.contents].map(([namespace, objects]) => ({
        scope: { ...PAAS_NS, namespace },
        objects,
      })),
    ],
    ignore: (live, facts) =>
      isPool(live) ||
      (live.kind === 'Secret' &&
        facts !== undefined &&
        faultyNamespaces(facts).has(live.metadata.namespace!)),

    async observe(paas, cache) {
      const configs = (await cache.informer(PAAS_CONFIG).synced()).list();
      const observed = await observePaas(paas, cache, rules);
      if (observed.findings.length > 0)
        throw observed.refusal(observed.findings);
      const quotas = await observeQuotas(
        observed.namespaces,
        observed.around,
        cache,
      );
      const awaited = [
        ...quotas.unenforced.map(name => `the quota of ${name} to be enforced`),
        ...missingBindings(paas, observed.config, cache).map(
          name => `ClusterRoleBinding ${name}`,
        ),
      ];
      return { ...observed, configs, quotas, awaited };
    },
    render: (paas, facts) =>
      renderPaas(paas, facts.config, {
        ...renderFacts(paas, facts),
        ...(mode === 'observe' && { closed: undefined }),
      }),
    status: (_paas, outcome, facts) => ({
      conditions: conditions(outcome, facts),
      budgets: facts?.quotas.budgets,
    }),

    finalizing,
    async finalize(paas, context) {
      const groups = await context.cache.informer(GROUP).synced();
      await withdrawAccounts(paas, context);
      // With `--cascade=orphan`, what the Paas made is meant to stay.
      if (paas.metadata.finalizers?.includes('orphan')) return;
      for (const {
        metadata: { name, uid },
      } of groups.list({ ownerUid: paas.metadata.uid }))
        await context.client.delete({ ...GROUP, name }, { uid });
    },
  };
}

/** The namespace of a PaasNS that has turned invalid stays, and its Secrets are left as they are. */
function faultyNamespaces({ nestings }: Observation): Set<string> {
  return new Set(
    nestings.flatMap(({ findings, namespace }) =>
      namespace && findings.length > 0 ? [namespace.name] : [],
    ),
  );
}

function renderFacts(paas: Paas, facts: Facts): PaasFacts {
  const { around, keyring, nestings, quotas } = facts;
  const faulty = faultyNamespaces(facts);
  // Access that exists is not taken away while a quota catches up.
  const open = new Set(
    ownedIn(around.informers.roleBindings, around.owner).map(
      ({ metadata }) => metadata.namespace,
    ),
  );
  return {
    serves: around.serves,
    nested: nestings
      .flatMap(({ namespace }) => namespace ?? [])
      .map(entry =>
        faulty.has(entry.name) ? { ...entry, secrets: {} } : entry,
      ),
    closed: new Set(quotas.unenforced.filter(name => !open.has(name))),
    unseal: (url, ciphertext) => ({
      name: `paas-ssh-${createHash('sha512').update(url).digest('hex').slice(0, 8)}`,
      plaintext: keyring!.open(paas.metadata.name, ciphertext)!,
    }),
  };
}

function conditions(
  outcome: Outcome,
  facts: Facts | undefined,
): ConditionReport[] {
  const excess = facts?.quotas.excess;
  const progress: ConditionReport[] =
    !outcome.failure && facts?.awaited.length
      ? [waitingFor(facts.awaited.join(', '))]
      : conditionsOf('Ready', outcome);
  return excess
    ? [...progress, { type: 'OverQuota', status: 'True', ...excess }]
    : progress;
}
