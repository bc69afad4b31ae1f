import {
  projectCreatePermission,
  projectReadPermission,
} from '@berth/plugin-berth-common';
import type { FeatureContext } from '../FeatureContext';
import { paasConfigController } from './paasConfigController';
import { paasController } from './paasController';
import { addProjectRoutes } from './projectRoutes';

export function registerPaas(context: FeatureContext): void {
  context.permissionsRegistry.addPermissions([
    projectReadPermission,
    projectCreatePermission,
  ]);
  addProjectRoutes(context);
  for (const cluster of context.clusters.all) {
    const brakes = cluster.brakesOf('paas');
    if (!brakes) continue;
    cluster.controllers.add(paasController, brakes);
    cluster.controllers.add(paasConfigController, brakes);
  }
}
