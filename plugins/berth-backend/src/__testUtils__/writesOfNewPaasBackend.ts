import { sleep } from '@berth/kube';
import { eventually, startFaultProxy } from '@berth/local-cluster';
import { startBackend } from './harness';
import { PAAS_ONLY } from './paasFixtures';

/** What the Paas controllers of a backend with empty caches write in their first seconds. */
export async function writesOfNewPaasBackend(cluster) {
  const proxy = await startFaultProxy(cluster);
  const backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: PAAS_ONLY,
  });
  try {
    await eventually(() =>
      expect(proxy.requests.some(({ path }) => path.endsWith('/paasns'))).toBe(
        true,
      ),
    );
    await sleep(3_000);
  } finally {
    await backend.stop();
    proxy.stop();
  }
  return proxy.requests.filter(
    ({ method, path }) => method !== 'GET' && !/leases|events/.test(path),
  );
}
