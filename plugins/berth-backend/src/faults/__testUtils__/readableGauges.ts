import { createServiceFactory } from '@backstage/backend-plugin-api';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';

/** A metrics service whose gauges a test can read. */
export function readableGauges() {
  const callbacks = new Map();
  const service = {
    createCounter: () => ({ add() {} }),
    createHistogram: () => ({ record() {} }),
    createObservableGauge: name => ({
      addCallback: callback => callbacks.set(name, callback),
    }),
  };
  return {
    factory: createServiceFactory({
      service: metricsServiceRef,
      deps: {},
      factory: () => service,
    }),
    read(name) {
      const values = [];
      callbacks.get(name)({ observe: value => values.push(value) });
      return values;
    },
  };
}
