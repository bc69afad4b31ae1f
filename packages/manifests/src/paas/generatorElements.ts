import { entryOf } from '../names';
import type { CapabilityConfig } from '../paas-config/schema';
import type { Paas } from './schema';

/** Argo CD's parameters for each Paas that has the capability, ready or not, sorted by name. */
export function generatorElements(
  paases: Paas[],
  name: string,
  capability: CapabilityConfig,
): Record<string, string>[] {
  const defaults = Object.entries(capability.custom_fields ?? {}).map(
    ([field, custom]) => [field, custom.default ?? ''],
  );
  return paases
    .filter(paas => entryOf(paas.spec?.capabilities, name))
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1))
    .map(paas => {
      const element = {
        ...Object.fromEntries(defaults),
        ...paas.spec.capabilities![name].custom_fields,
        paas: paas.metadata.name,
      };
      return Object.fromEntries(
        Object.entries<string>(element).sort(([a], [b]) => (a < b ? -1 : 1)),
      );
    });
}
