import { oncePer } from '../../core/memoize';
import { entryOf } from '../../core/names';
import type { CapabilityConfig, PaasConfig } from '../paas-config/schema';
import type { Quantity } from '../../core/quantity/quantity';
import type { Paas } from './schema';

/** One namespace that a Paas has. */
export interface PaasNamespace {
  name: string;
  /** Where it is asked for. */
  field: string;
  /** The keys of the groups with access. */
  groups: string[];
  /** Sealed keys, by URL. */
  secrets: Record<string, string>;
  secretLabels?: Record<string, string>;
  /** The budget that it draws on. For a pool, `hard` is what this Paas asks of it. */
  quota: {
    name: string;
    hard: Record<string, Quantity>;
    capability?: string;
    pooled?: boolean;
  };
}

/** The namespaces that the Paas itself asks for. `nestedNamespaces` finds the rest. */
export function namespacesOf(paas: Paas, config: PaasConfig): PaasNamespace[] {
  const { namespaces = {}, capabilities = {} } = paas.spec;
  const plain = Object.entries(namespaces).map(([key, entry]) =>
    namespaceOf(paas, key, `spec.namespaces.${key}`, entry),
  );
  const ofCapabilities = Object.entries(capabilities).flatMap(
    ([key, { quota, secrets }]) => {
      const capability = entryOf(config.spec.capabilities, key);
      if (!capability || isExternal(capability)) return [];
      const entry = namespaceOf(paas, key, `spec.capabilities.${key}`, {
        secrets,
      });
      const { clusterwide: pooled, defaults } = capability.quotas;
      const asked = Object.entries({ ...defaults, ...quota });
      // A key that one member brought into a pool would limit all the others.
      const hard = Object.fromEntries(
        asked.filter(
          ([resource]) => !pooled || entryOf(defaults, resource) !== undefined,
        ),
      );
      return [
        {
          ...entry,
          quota: {
            name: pooled ? poolName(key) : entry.name,
            hard,
            capability: key,
            pooled,
          },
        },
      ];
    },
  );
  return [...plain, ...ofCapabilities];
}

const groupKeysOf = oncePer(({ groups = {} }: Paas['spec']) =>
  Object.keys(groups),
);

/** A namespace on the Paas's own budget. */
export function namespaceOf(
  { metadata, spec }: Paas,
  key: string,
  field: string,
  { groups, secrets }: { groups?: string[]; secrets?: Record<string, string> },
): PaasNamespace {
  return {
    name: `${metadata.name}-${key}`,
    field,
    groups: groups?.length ? groups : groupKeysOf(spec),
    secrets: secrets ? { ...spec.secrets, ...secrets } : (spec.secrets ?? {}),
    quota: { name: metadata.name, hard: spec.quota },
  };
}

export function poolName(capability: string): string {
  return `paas-${capability}`;
}

export function isExternal({ quotas }: CapabilityConfig): boolean {
  return (
    Object.keys({ ...quotas.defaults, ...quotas.min, ...quotas.max }).length ===
    0
  );
}
