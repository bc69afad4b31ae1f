import SwaggerParser from '@apidevtools/swagger-parser';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { kubernetesRouterExtensionPoint } from '@backstage/plugin-kubernetes-node';
import { startBackend } from './__testUtils__/harness';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

let document;
let layers;

beforeAll(async () => {
  const seesRouter = createBackendModule({
    pluginId: 'kubernetes',
    moduleId: 'sees-router',
    register: env =>
      env.registerInit({
        deps: { routers: kubernetesRouterExtensionPoint },
        init: async ({ routers }) =>
          routers.addRouter(({ getDefault }) => {
            const router = getDefault();
            layers = router.stack;
            return router;
          }),
      }),
  });
  const backend = await startBackend({
    clusters: [
      {
        name: 'a',
        url: 'https://127.0.0.1:1',
        authProvider: 'serviceAccount',
        serviceAccountToken: 'a',
      },
    ],
    berth: { clusters: { a: { selfService: true } }, argocd: { token: 'a' } },
    features: [seesRouter],
  });
  document = (await backend.as('shop-dev').get('/openapi.json').expect(200))
    .body;
  await backend.stop();
});

it('serves a valid document', async () => {
  await expect(
    SwaggerParser.validate(JSON.parse(JSON.stringify(document))),
  ).resolves.toMatchObject({ info: { title: 'Berth' } });
  const ids = Object.values(document.paths).flatMap(item =>
    METHODS.flatMap(method => (item[method] ? [item[method].operationId] : [])),
  );
  expect(ids).toStrictEqual([...new Set(ids.filter(Boolean))]);
});

it('describes every route in the folder openapi, and no other', () => {
  const registered = layers.flatMap(({ route }) =>
    Object.keys(route?.methods ?? {}).flatMap(method =>
      [route.path]
        .flat()
        .map(path => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`),
    ),
  );
  // A handler that is mounted on a prefix has no route, and takes all below it.
  const mounts = layers
    .filter(({ route, regexp }) => !route && !regexp.fast_slash)
    .map(({ regexp }) => regexp);
  const paths = Object.keys(document.paths);
  const described = paths
    .filter(path => !mounts.some(mount => mount.test(path)))
    .flatMap(path =>
      METHODS.filter(method => document.paths[path][method]).map(
        method => `${method} ${path}`,
      ),
    );
  expect(described.sort()).toEqual(registered.sort());
  expect(mounts.filter(mount => !paths.some(path => mount.test(path)))).toEqual(
    [],
  );
});
