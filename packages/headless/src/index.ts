import { createBackend } from '@backstage/backend-defaults';
import { serveMetrics } from './serveMetrics';

// Berth with no portal, catalog or sign-in: the controllers, the webhooks and the generator.

async function main(): Promise<void> {
  await serveMetrics();
  const backend = createBackend();
  backend.add(import('@berth/plugin-berth-backend'));
  await backend.start();
}

main().catch(error => {
  console.error(`Cannot start: ${error.message}`);
  process.exit(1);
});
