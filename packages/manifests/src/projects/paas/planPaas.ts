import type { Finding } from '../../core/Manifest';
import type { PaasConfig } from '../paas-config/schema';
import { nestedNamespaces, type Nesting } from '../paas-ns/nestedNamespaces';
import { checkGrants } from './checkGrants';
import { checkClaims, checkProtection, RELEASED_ANNOTATION } from './claims';
import {
  acknowledgedIn,
  heldNamespaces,
  type HeldNamespace,
} from './heldNamespaces';
import { namespacesOf, type PaasNamespace } from './namespacesOf';
import type { Paas } from './schema';
import type { Surroundings } from './surroundingsOf';
import type { Stored } from './Tenancy';
import { validatePaas, type Rules } from './validatePaas';

export interface PlanContext {
  config: PaasConfig;
  rules: Rules;
  around: Surroundings;
}

export interface PaasPlan extends PlanContext {
  paas: Paas;
  /** With any, the Paas is invalid: access can be taken away, and nothing else of its spec is carried out. */
  findings: Finding[];
  nestings: Nesting[];
  /** Those that it is to have: its own, the nested ones, and the held ones that stay. */
  namespaces: PaasNamespace[];
  held: HeldNamespace[];
  /** The namespaces that it has, and no longer asks for. They go once it is valid. */
  dropped: Stored[];
  /** The names of the namespaces that the controller deletes now. */
  lost: string[];
}

/**
 * What becomes of a Paas in its cluster. The controller carries this out, and
 * the webhook, the portal and the command report it. `stored` is the Paas whose protection counts.
 */
export function planPaas(
  paas: Paas,
  context: PlanContext,
  stored: Paas = paas,
): PaasPlan {
  const { config, rules, around } = context;
  const own = namespacesOf(paas, config);
  const nestings = nestedNamespaces(paas, context);
  const given = [...own, ...nestings.flatMap(each => each.namespace ?? [])];
  const asked = new Set(given.map(({ name }) => name));
  const { held, nestings: underHeld } = heldNamespaces(paas, asked, context);
  for (const { name } of held) asked.add(name);
  const going = held.filter(({ goes }) => goes).map(({ name }) => name);
  const namespaces = [
    ...given,
    ...held.filter(({ goes }) => !goes).map(({ entry }) => entry),
  ];

  const dropped = around.namespaces.filter(
    ({ metadata }) => !asked.has(metadata.name) && !metadata.deletionTimestamp,
  );
  const acknowledged = acknowledgedIn(config);
  const released = paas.metadata.annotations?.[RELEASED_ANNOTATION]?.split(',');
  const findings = [
    ...validatePaas(paas, config, rules),
    ...checkGrants(paas, namespaces),
    ...checkClaims(paas, namespaces, around),
    ...checkProtection(
      stored,
      dropped
        .filter(({ metadata }) => !released?.includes(metadata.uid!))
        .filter(({ metadata }) => !acknowledged.has(metadata.name))
        .map(({ metadata: { name } }) => ({
          name,
          field: fieldOf(name, stored),
        })),
    ),
  ];
  const nested = namespaces
    .slice(own.length)
    .find(({ quota }) => !quota.capability);
  if (nested && Object.keys(paas.spec.quota).length === 0)
    findings.push({
      field: 'spec.quota',
      message: `is empty, and the namespace ${nested.name} of a PaasNS needs one`,
    });

  return {
    ...context,
    paas,
    findings,
    nestings: [
      ...nestings,
      ...underHeld.map(nesting =>
        nesting.namespace && going.includes(nesting.namespace.name)
          ? { source: nesting.source, findings: [] }
          : nesting,
      ),
    ],
    namespaces,
    held,
    dropped,
    lost: [
      ...going,
      ...dropped
        .map(({ metadata }) => metadata.name)
        .filter(name => findings.length === 0 || acknowledged.has(name)),
    ],
  };
}

/** Where a Paas asks for one of its namespaces. */
export function fieldOf(namespace: string, { metadata, spec }: Paas): string {
  const key = namespace.slice(metadata.name.length + 1);
  const part = (['namespaces', 'capabilities'] as const).find(each =>
    Object.hasOwn(spec[each] ?? {}, key),
  );
  return part ? `spec.${part}.${key}` : 'spec';
}
