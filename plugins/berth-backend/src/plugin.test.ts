import { startBackend } from './__testUtils__/harness';

const cluster = {
  name: 'a',
  url: 'https://127.0.0.1:1',
  authProvider: 'serviceAccount',
  serviceAccountToken: 'hunter2',
};

it.each([
  [
    { berth: { clusters: { a: { selfservice: true } } } },
    'berth.clusters.a.selfservice: is not known; did you mean "selfService"?',
  ],
  [{ berth: { clusters: { b: {} } } }, 'berth.clusters.b: is not known'],
  [
    {
      berth: {
        clusters: {
          a: { controllers: { paas: { mode: 'active', selector: 'a b' } } },
        },
      },
    },
    'controllers.paas.selector: Label selector "a b"',
  ],
  [{ clusters: [cluster, cluster] }, 'Two clusters are named a'],
  [
    { clusters: [{ ...cluster, url: 'example.com' }] },
    'Cluster a: url must start with https://',
  ],
  [
    { clusters: [{ ...cluster, authProvider: 'magic' }] },
    'Cluster a: authProvider',
  ],
  [
    { kubernetes: { serviceLocatorMethod: { type: 'multitenant' } } },
    'did you mean "multiTenant"?',
  ],
  [{ kubernetes: { objectTypes: ['pod'] } }, 'did you mean "pods"?'],
])('stops the start on %j', async (config, message) => {
  await expect(
    startBackend({ clusters: [cluster], ...config }),
  ).rejects.toThrow(message);
});

it('lists clusters without their addresses or credentials', async () => {
  const backend = await startBackend({
    clusters: [{ ...cluster, title: 'A' }],
  });
  expect((await backend.as('shop-dev').get('/clusters')).body).toEqual({
    items: [{ name: 'a', title: 'A', authProvider: 'serviceAccount' }],
  });
  await backend.stop();
});
