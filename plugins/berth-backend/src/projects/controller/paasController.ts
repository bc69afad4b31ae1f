import { hash } from 'node:crypto';
import {
  WatchCache,
  type Brakes,
  type ConditionReport,
  type ControllerDefinition,
  type KubeObject,
  type Outcome,
} from '@berth/kube';
import {
  CLUSTER_QUOTA,
  GROUP,
  KINDS,
  PAAS,
  PAAS_CONFIG,
  PAAS_LABEL,
  PAAS_NS,
  paasDefinition,
  renderPlan,
  roleMappingsOf,
  standingQuotas,
  type Paas,
  type Rendering,
  type Rules,
} from '@berth/manifests';
import { NOT_JUDGED_YET } from '../../platform/status/carriedHealth';
import { conditionsOf, finalizing, holding, waitingFor } from './conditions';
import { configWatch } from './configWatch';
import { PAAS_SECRETS } from './kinds';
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
  rendering: Rendering;
  configs: KubeObject[];
  /** What other loops have yet to make for this Paas. */
  awaited: string[];
}

const paasOfHome = ({ metadata }: KubeObject, cache: WatchCache) =>
  paasKeysOf(metadata.namespace, cache);

export function paasController(
  rules: Rules,
  { mode }: Brakes,
): ControllerDefinition<Paas, Facts> {
  return {
    name: 'paas-controller',
    kind: PAAS,
    objects: {
      scopes: [
        KINDS.namespace,
        KINDS.limitRange,
        KINDS.roleBinding,
        PAAS_SECRETS,
        CLUSTER_QUOTA,
        GROUP,
      ],
      labelsOf: paasDefinition.labelsOf,
      ownerKey: labels => labels[PAAS_LABEL],
      // A namespace may have labels that an administrator relies on, and their origin cannot be told.
      inherits: live => live.kind !== KINDS.namespace.kind,
      bases: ({ configs, around }) => [
        { scope: PAAS_CONFIG, objects: configs },
        ...[...around.contents].map(([namespace, objects]) => ({
          scope: { ...PAAS_NS, namespace },
          objects,
        })),
      ],
      ignore: (live, facts) =>
        isPool(live) || Boolean(facts?.rendering.leaves(live)),
    },
    watches: [
      configWatch(PAAS),
      { scope: PAAS_NS, affected: paasOfHome },
      { scope: KINDS.resourceQuota, affected: paasOfHome },
      { scope: CLUSTER_QUOTA, affected: poolChangeAffects },
      { scope: KINDS.clusterRoleBinding, affected: bindingChangeAffects },
    ],

    async observe(paas, cache) {
      const configs = await cache.list(PAAS_CONFIG);
      const plan = await observePaas(paas, cache, rules);
      if (plan.findings.length > 0)
        return {
          ...plan,
          configs,
          quotas: await observeQuotas(standingQuotas(plan), plan, cache),
          awaited: [],
          rendering: renderPlan(plan),
        };
      await cache.informer(KINDS.clusterRoleBinding).synced();
      const quotas = await observeQuotas(plan.namespaces, plan, cache);
      const awaited = [
        ...quotas.unenforced.map(name => `the quota of ${name} to be enforced`),
        ...missingBindings(paas, plan.config, cache).map(
          name => `ClusterRoleBinding ${name}`,
        ),
      ];
      const rendering = renderPlan(plan, {
        closed: mode === 'observe' ? undefined : closedOf(plan, quotas),
        unseal: (url, ciphertext) => ({
          name: `paas-ssh-${hash('sha512', url).slice(0, 8)}`,
          plaintext: plan.keyring!.open(paas.metadata.name, ciphertext)!,
        }),
      });
      return { ...plan, configs, quotas, awaited, rendering };
    },
    render: (_paas, { rendering }) => rendering.objects,
    afterApply: {
      refusal: ({ findings, refusal }) =>
        findings.length > 0 ? refusal(findings) : undefined,
    },
    report: {
      status: (paas, outcome, facts) => ({
        conditions: conditions(outcome, facts),
        // An edit of a Paas rolls no pods, so its health stands.
        health: paas.status?.health ?? NOT_JUDGED_YET,
        budgets: facts?.quotas.budgets,
        rolemappings:
          facts?.findings.length === 0
            ? roleMappingsOf(paas, facts.config)
            : paas.status?.rolemappings,
      }),
    },

    finalizer: {
      name: paasDefinition.finalizer,
      condition: finalizing,
      async run(paas, context) {
        const groups = await context.cache.informer(GROUP).synced();
        await withdrawAccounts(paas, context);
        // With `--cascade=orphan`, what the Paas made is meant to stay.
        if (paas.metadata.finalizers?.includes('orphan')) return;
        for (const {
          metadata: { name, uid },
        } of groups.list({ ownerUid: paas.metadata.uid }))
          await context.client.delete({ ...GROUP, name }, { uid });
      },
    },
  };
}

/** The namespaces in which nobody gets a role yet. Access that exists is not taken away while a quota catches up. */
function closedOf(
  { paas, around }: Observation,
  { unenforced }: QuotaState,
): Set<string> {
  const open = new Set(
    around.tenancy
      .ownedBy(paas, 'RoleBinding')
      .map(({ metadata }) => metadata.namespace),
  );
  return new Set(unenforced.filter(name => !open.has(name)));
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
  if (excess) progress.push({ type: 'OverQuota', status: 'True', ...excess });
  return [...progress, ...(facts ? holding(facts.held, facts.config) : [])];
}
