import { entryOf } from '../names';
import type { CapabilityConfig, PaasConfig } from '../paas-config/schema';
import type { Quantity } from '../quantity/quantity';
import type { Paas } from './schema';

/** One namespace that a Paas asks for. */
export interface PaasNamespace {
  name: string;
  /** Where the Paas asks for it. */
  field: string;
  /** The keys of the groups with access. */
  groups: string[];
  /** The budget that it draws on, with as many namespaces as `sharedBy` says. */
  quota: { name: string; hard: Record<string, Quantity>; sharedBy: number };
}

export function namespacesOf(
  { metadata, spec }: Paas,
  config: PaasConfig,
): PaasNamespace[] {
  const allGroups = Object.keys(spec.groups ?? {});
  const entries = Object.entries(spec.namespaces ?? {});
  const plain = entries.map(([key, { groups }]) => ({
    name: `${metadata.name}-${key}`,
    field: `spec.namespaces.${key}`,
    groups: groups?.length ? groups : allGroups,
    quota: { name: metadata.name, hard: spec.quota, sharedBy: entries.length },
  }));
  const ofCapabilities = Object.entries(spec.capabilities ?? {}).flatMap(
    ([key, { quota }]) => {
      const capability = entryOf(config.spec.capabilities, key);
      if (!capability || isExternal(capability)) return [];
      const name = `${metadata.name}-${key}`;
      const hard = { ...capability.quotas.defaults, ...quota };
      return [
        {
          name,
          field: `spec.capabilities.${key}`,
          groups: allGroups,
          quota: { name, hard, sharedBy: 1 },
        },
      ];
    },
  );
  return [...plain, ...ofCapabilities];
}

function isExternal({ quotas }: CapabilityConfig): boolean {
  return (
    Object.keys({ ...quotas.defaults, ...quotas.min, ...quotas.max }).length ===
    0
  );
}
