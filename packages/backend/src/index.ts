import { createBackend } from '@backstage/backend-defaults';
import { demoSignInModule } from './demoSignInModule';

const backend = createBackend();

backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(demoSignInModule);
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(
  import('@backstage/plugin-permission-backend-module-allow-all-policy'),
);

backend.add(import('@berth/plugin-berth-backend'));
backend.add(import('@berth/plugin-catalog-backend-module-berth'));

backend.start().catch(error => {
  // `scripts/start` shows this line as the reason.
  console.error(
    `Cannot start: ${String(error.message).replace(/\s*\n\s*/g, ' ')}`,
  );
  process.exit(1);
});
