import type { HealthIn } from '../platform/clusters/contributions';
import { appRoutes } from './apps/appRoutes';
import { catalogRoutes } from './catalog/catalogRoutes';
import { packageRoutes } from './catalog/packageRoutes';
import { Packages } from './catalog/Packages';
import { installedRoutes } from './installed/installedRoutes';

/** OLM's catalogs and operators, and the operator apps. */
export function setUpOperators(healthIn: HealthIn) {
  const packages = new Packages();
  const routes = {
    ...catalogRoutes,
    ...packageRoutes(packages),
    ...installedRoutes({ packages, healthIn }),
    ...appRoutes(healthIn),
  };
  return { routes };
}
