import { startFaultProxy, startLocalCluster } from '@berth/local-cluster';
import { WatchCache } from '../cache/WatchCache';

export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
export const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };
export const logger = { info() {}, warn() {} };

/** One cluster for the file. Each test gets its own namespace, and its own proxy with a client behind it. */
export function useCluster(options = { controllers: false, standIns: false }) {
  let count = 0;
  const cleanups = [];
  const t = {
    afterTest: cleanup => cleanups.unshift(cleanup),
    configMap: (name, data = {}, metadata = {}) => ({
      ...CONFIG_MAP,
      metadata: { name, namespace: t.namespace, ...metadata },
      data,
    }),
    ref: (kind, name) => ({
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      name,
      namespace: t.namespace,
    }),
    writes: () =>
      t.proxy.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ method, path }) => `${method} ${path}`),
    newCache(timing = {}, client = t.client) {
      const cache = new WatchCache({
        client,
        logger,
        timing: {
          pollMs: 200,
          backoff: { initialMs: 50, maxMs: 300 },
          ...timing,
        },
      });
      t.afterTest(() => cache.stop());
      return cache;
    },
  };
  beforeAll(async () => {
    t.cluster = await startLocalCluster(options);
    t.admin = t.cluster.client;
  });
  beforeEach(async () => {
    t.namespace = `test-${++count}`;
    await t.admin.create({ ...NAMESPACE, metadata: { name: t.namespace } });
    t.proxy = await startFaultProxy(t.cluster);
    t.client = t.proxy.client();
  });
  afterEach(async () => {
    t.proxy.fault = undefined;
    for (const cleanup of cleanups.splice(0)) await cleanup();
    t.proxy.stop();
  });
  afterAll(() => t.cluster?.stop());
  return t;
}

/** A fault for the first `times` requests that `applies` picks. */
export function failing(times, applies, fault) {
  let left = times;
  return request => (applies(request) && left-- > 0 ? fault : undefined);
}
