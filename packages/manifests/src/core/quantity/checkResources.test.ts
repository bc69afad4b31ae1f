import { checkResourcesIn } from './checkResources';

it("finds the faulty amounts anywhere in an operator's spec, and leaves its other fields alone", () => {
  const spec = {
    pod: {
      resources: {
        limits: { memory: '256MB', cpu: 1 },
        requests: { cpu: '2' },
      },
    },
    nodes: [{ sidecarResources: { requests: { memory: 512 } } }],
    limits: { memory: '256MB' },
    resources: { limits: { connections: 'many', cpu: null }, requests: ['a'] },
  };
  expect(checkResourcesIn('spec', spec).map(({ field }) => field)).toEqual([
    'spec.pod.resources.limits.memory',
    'spec.pod.resources.requests.cpu',
    'spec.nodes.0.sidecarResources.requests.memory',
  ]);
});
