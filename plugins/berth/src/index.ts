/**
 * The Berth frontend. The default export is for the new frontend system, and
 * the named ones are for the legacy one.
 *
 * @packageDocumentation
 */

export { berthApiRef, type BerthApi } from './api/berthApiRef';
export { isKubernetesAvailable } from './isKubernetesAvailable';
export {
  ApplicationsPage,
  berthPlugin,
  ClustersPage,
  EntityBerthEnvironmentsCard,
  EntityBerthHealthCard,
  EntityBerthHealthTable,
  EntityBerthKubernetesContent,
  LayeredConfigPage,
  OperatorsPage,
  OverviewPage,
  PaasConfigPage,
  ProjectsPage,
} from './legacyPlugin';
export { frontendPlugin as default } from './plugin';
