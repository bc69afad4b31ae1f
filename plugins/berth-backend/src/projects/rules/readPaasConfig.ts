import { TerminalError, type Live, type WatchCache } from '@berth/kube';
import { activeConfig, PAAS_CONFIG, type PaasConfig } from '@berth/manifests';

/** The cluster's one valid PaasConfig. Throws a `TerminalError` that says why it has none. */
export async function readPaasConfig(
  cache: WatchCache,
  timeoutMs?: number,
): Promise<Live<PaasConfig>> {
  return choosePaasConfig(
    (await cache.informer(PAAS_CONFIG).synced(timeoutMs)).list(),
  );
}

export function choosePaasConfig(
  configs: Live<PaasConfig>[],
): Live<PaasConfig> {
  const { config, problem } = activeConfig(configs);
  if (!config) throw new TerminalError(problem, 'NoActiveConfig');
  return config as Live<PaasConfig>;
}

/** For a `catch`. A broken PaasConfig shows in a project's state, and must not hide its page. */
export function ifConfigIsBroken(error: unknown): undefined {
  if (!(error instanceof TerminalError)) throw error;
}
