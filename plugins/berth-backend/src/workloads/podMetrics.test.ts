import { podStatusesOf } from './podMetrics';

it('counts a native sidecar, and no other init container', () => {
  const metadata = { name: 'web', namespace: 'shop' };
  const container = (name, more) => ({
    name,
    resources: { requests: { cpu: '1' } },
    ...more,
  });
  const spec = {
    containers: [container('app')],
    initContainers: [
      container('migrate'),
      container('proxy', { restartPolicy: 'Always' }),
    ],
  };
  const containers = ['app', 'proxy'].map(name => ({
    name,
    usage: { cpu: '250m' },
  }));
  expect(
    podStatusesOf([{ metadata, spec }], [{ metadata, containers }]),
  ).toMatchObject([
    {
      cpu: { currentUsage: 0.5, requestTotal: 2 },
      containers: [{ container: 'app' }, { container: 'proxy' }],
    },
  ]);
});
