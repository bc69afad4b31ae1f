import { createServiceFactory } from '@backstage/backend-plugin-api';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';

/** A metrics service from which a test can tell how far the controllers are. */
export function readableMetrics() {
  const callbacks = new Map();
  const reconciles = new Map();
  const service = {
    createCounter: () => ({ add() {} }),
    createGauge: () => ({ record() {} }),
    createHistogram: () => ({
      // The scheduler times its tasks here too.
      record: (_seconds, { controller }) =>
        controller &&
        reconciles.set(controller, (reconciles.get(controller) ?? 0) + 1),
    }),
    createObservableGauge: name => ({
      addCallback: callback => callbacks.set(name, callback),
    }),
  };
  const read = name => {
    const values = [];
    callbacks.get(name)({ observe: value => values.push(value) });
    return values;
  };
  return {
    factory: createServiceFactory({
      service: metricsServiceRef,
      deps: {},
      factory: () => service,
    }),
    /** How many have ended, of one controller or of all. */
    reconciles: controller =>
      [...reconciles]
        .filter(([name]) => name === (controller ?? name))
        .reduce((sum, [, count]) => sum + count, 0),
    /** It leads, and no reconcile runs or is due. */
    isIdle: () =>
      read('berth_leader').includes(1) &&
      !read('berth_queue_depth').some(Boolean),
  };
}
