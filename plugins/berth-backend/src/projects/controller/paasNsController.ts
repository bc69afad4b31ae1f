import {
  keyOf,
  LabelSelector,
  TerminalError,
  type Brakes,
  type ControllerDefinition,
  type WatchCache,
} from '@berth/kube';
import {
  KINDS,
  PAAS,
  PAAS_LABEL,
  PAAS_NS,
  type PaasNs,
  type Rules,
} from '@berth/manifests';
import { conditionsOf, waitingFor } from './conditions';
import { configWatch } from './configWatch';
import { observePaas } from './observePaas';
import { observeQuotas } from './observeQuotas';
import { isHeld, paasKeysOf, paasNameOf, paasOf } from './ownership';

/** Makes no objects, since its Paas does. Its status says whether the PaasNS has its namespace, and why not. */
export function paasNsController(
  rules: Rules,
  brakes: Brakes,
): ControllerDefinition<PaasNs, { awaited?: string }> {
  return {
    name: 'paasns-controller',
    kind: PAAS_NS,
    watches: [
      configWatch(PAAS_NS),
      {
        scope: PAAS,
        affected: ({ metadata }, cache) => keysUnder(metadata.name, cache),
      },
      {
        scope: KINDS.namespace,
        affected: (namespace, cache) => keysUnder(paasNameOf(namespace), cache),
      },
      {
        scope: PAAS_NS,
        affected: ({ metadata }, cache, other) =>
          other
            ? []
            : keysUnder(paasKeysOf(metadata.namespace, cache)[0], cache),
      },
    ],
    resources: {
      selects(nested, cache) {
        const paas = paasOf(
          cache.informer(KINDS.namespace).get(nested.metadata.namespace!),
          cache,
        );
        return !paas || !isHeld(paas, brakes);
      },
    },

    async observe({ metadata }, cache) {
      const [namespaces] = await cache.synced(KINDS.namespace, PAAS);
      const paas = paasOf(namespaces.get(metadata.namespace!), cache);
      if (!paas)
        throw new TerminalError(
          `The namespace ${metadata.namespace} belongs to no Paas; create the PaasNS in one that does`,
          'NoPaas',
        );
      const plan = await observePaas(paas, cache, rules);
      const { findings, nestings, around, refusal } = plan;
      const own = nestings.find(
        ({ source }) => source.metadata.uid === metadata.uid,
      );
      if (own?.findings.length) throw refusal(own.findings);
      if (!own?.namespace || findings.length > 0)
        return {
          awaited: `Paas ${paas.metadata.name} to be valid and to want the namespace ${metadata.namespace}`,
        };
      const { name } = own.namespace;
      if (namespaces.get(name)?.metadata.deletionTimestamp)
        return { awaited: `the earlier namespace ${name} to be deleted` };
      const { unenforced } = await observeQuotas([own.namespace], plan, cache);
      return {
        awaited:
          around.contents.has(name) && unenforced.length === 0
            ? undefined
            : `the namespace ${name} and its quota`,
      };
    },
    render: () => [],
    report: {
      status: (_nested, outcome, facts) => ({
        conditions: facts?.awaited
          ? [waitingFor(facts.awaited)]
          : conditionsOf('Ready', outcome),
      }),
    },
  };
}

function keysUnder(paas: string | undefined, cache: WatchCache): string[] {
  const namespaces = cache.informer(KINDS.namespace);
  if (!paas || !namespaces.status().inSync) return [];
  return namespaces
    .list({ selector: LabelSelector.fromLabels({ [PAAS_LABEL]: paas }) })
    .flatMap(({ metadata }) =>
      cache.informer(PAAS_NS).list({ namespace: metadata.name }),
    )
    .map(({ metadata }) => keyOf(metadata));
}
