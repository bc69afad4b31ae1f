import {
  activeConfig,
  checkUsable,
  impactOf,
  PAAS,
  PAAS_CONFIG,
  type ConfigImpact,
} from '@berth/manifests';
import type { World } from '../kinds/World';

/** What the PaasConfig in the files would do to the cluster's projects, if the files have one that can be saved. */
export async function configImpact(
  before: World,
  after: World,
): Promise<ConfigImpact | undefined> {
  const [was, will] = [before, after].map(
    world => activeConfig(world.manifests(PAAS_CONFIG)).config,
  );
  if (!will || will === was || checkUsable(will).length > 0) return undefined;
  const rules = after.options.settings.paas ?? {};
  return impactOf({
    before: was && { config: was, rules },
    after: { config: will, rules },
    paases: after.manifests(PAAS),
    tenancy: after.tenancy,
  });
}
