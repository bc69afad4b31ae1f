import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createBackendFeatureLoader,
} from '@backstage/backend-plugin-api';
import { demoPolicyModule } from './demoPolicyModule';
import { demoSignInModule } from './demoSignInModule';

const backend = createBackend();

backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(demoSignInModule);
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(demoPolicyModule);
backend.add(import('@backstage/plugin-signals-backend'));

backend.add(import('@berth/plugin-berth-backend'));
backend.add(import('@berth/plugin-catalog-backend-module-berth'));

// The demo has no pages for these, so they load only when a config file has their block.
backend.add(
  createBackendFeatureLoader({
    deps: { config: coreServices.rootConfig },
    *loader({ config }) {
      if (config.has('mcpActions'))
        yield import('@backstage/plugin-mcp-actions-backend');
      if (!config.has('scaffolder')) return;
      yield import('@backstage/plugin-scaffolder-backend');
      yield import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model');
      yield import('@berth/plugin-scaffolder-backend-module-berth');
    },
  }),
);

backend.start().catch(error => {
  // `scripts/start` shows this line as the reason.
  console.error(
    `Cannot start: ${String(error.message).replace(/\s*\n\s*/g, ' ')}`,
  );
  process.exit(1);
});
