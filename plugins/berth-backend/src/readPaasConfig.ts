import { TerminalError, type WatchCache } from '@berth/kube';
import { activeConfig, PAAS_CONFIG, type PaasConfig } from '@berth/manifests';

/** The cluster's one valid PaasConfig. Throws a `TerminalError` that says why it has none. */
export async function readPaasConfig(cache: WatchCache): Promise<PaasConfig> {
  const configs = await cache.informer<PaasConfig>(PAAS_CONFIG).synced();
  const { config, problem } = activeConfig(configs.list());
  if (!config) throw new TerminalError(problem, 'NoActiveConfig');
  return config;
}
