export {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  applicationLabels,
} from './application/labels';
export type { RenderContext } from './application/podTemplate';
export { renderApplication } from './application/renderApplication';
export {
  APPLICATION,
  ApplicationSpec,
  type Application,
} from './application/schema';
export { validateApplication } from './application/validateApplication';
export { crdManifests } from './crds';
export {
  describeFindings,
  type Finding,
  type Manifest,
  type Resource,
} from './Manifest';
export { checkName, entryOf } from './names';
export { activeConfig } from './paas-config/activeConfig';
export { PAAS_CONFIG, type PaasConfig } from './paas-config/schema';
export { generatorElements } from './paas/generatorElements';
export { namespacesOf } from './paas/namespacesOf';
export { PAAS_LABEL, renderPaas } from './paas/renderPaas';
export { PAAS, PaasSpec, type Paas } from './paas/schema';
export { isMember, subjectsOf } from './paas/subjectsOf';
export { validatePaas } from './paas/validatePaas';
export { formatQuantity, parseQuantity, UNIT } from './quantity/quantity';
export { readManifests } from './yaml/readManifests';
export { readYaml } from './yaml/readYaml';
export {
  Anything,
  Count,
  Flag,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
  TextMap,
} from './schema/building-blocks';
export { checkShape, unknownKey } from './schema/checkShape';
