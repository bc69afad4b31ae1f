import {
  applicationCreatePermission,
  applicationReadPermission,
} from '@berth/plugin-berth-common';
import type { FeatureContext } from '../FeatureContext';
import { addApplicationRoutes } from './applicationRoutes';

/** The routes behind the Applications pages. They work with either controller. */
export function registerDeploying(context: FeatureContext): void {
  context.permissionsRegistry.addPermissions([
    applicationReadPermission,
    applicationCreatePermission,
  ]);
  addApplicationRoutes(context);
}
