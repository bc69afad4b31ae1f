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
export * from './layered-config';
export {
  describeFindings,
  type Finding,
  type Manifest,
  type Resource,
} from './Manifest';
export { checkName, entryOf } from './names';
export { apportion, type Need } from './budget/apportion';
export {
  amountsOf,
  larger,
  largestOf,
  quantitiesOf,
  smaller,
  smallestOf,
  sumOf,
  type Amounts,
} from './budget/amounts';
export { needsOf, usageOf, type Pod, type Workload } from './budget/demand';
export { poolLimits, renderPool } from './budget/pool';
export { activeConfig } from './paas-config/activeConfig';
export { PAAS_CONFIG, type PaasConfig } from './paas-config/schema';
export { validatePaasConfig } from './paas-config/validatePaasConfig';
export { nestedNamespaces, type Nesting } from './paas-ns/nestedNamespaces';
export { PAAS_NS, type PaasNs } from './paas-ns/schema';
export { validatePaasNs } from './paas-ns/validatePaasNs';
export {
  checkClaims,
  checkNamespacesFree,
  checkProtection,
  isProtected,
  PROTECTED_ANNOTATION,
  type Claims,
} from './paas/claims';
export { generatorElement } from './paas/generatorElement';
export {
  namespacesOf,
  poolName,
  type PaasNamespace,
} from './paas/namespacesOf';
export {
  accountsOf,
  capabilityBinding,
  CAPABILITY_BINDING_LABELS,
  type Account,
} from './paas/permissions';
export {
  BUDGET_KEY,
  CLUSTER_QUOTA,
  pooledCapabilityOf,
  quotaLabelOf,
} from './paas/quota';
export { PAAS_LABEL, renderPaas, type PaasFacts } from './paas/renderPaas';
export { PAAS, PaasSpec, type BudgetStatus, type Paas } from './paas/schema';
export { GROUP, isMember, subjectsOf } from './paas/subjectsOf';
export { validatePaas, type Rules } from './paas/validatePaas';
export { warningsOf } from './paas/warningsOf';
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
