export {
  planApplication,
  renderApplication,
} from './applications/application/renderApplication';
export {
  APPLICATION,
  ReplicaCount,
  ReplicaRange,
  type Application,
} from './applications/application/schema';
export {
  reviewApplication,
  workloadKindOf,
} from './applications/application/validateApplication';
export { checkExternalHosts } from './applications/access/checkAccessPolicy';
export { DNS_SERVICES } from './applications/access/clusterEgress';
export { labelsOfRule } from './applications/access/peers';
export {
  dockerConfigOf,
  renderBaseline,
} from './applications/baseline/renderBaseline';
export { mechanismOf } from './applications/ingress/expose';
export {
  hostKey,
  hostKeysOf,
  type Hosted,
} from './applications/ingress/hostRivals';
export { parseHosts } from './applications/ingress/hosts';
export {
  renderSharedHost,
  SHARED_HOST_LABEL,
  sharedHostLabels,
} from './applications/ingress/sharedHost';
export { deadRoutes, type DeadRoute } from './applications/routing/deadRoutes';
export {
  checkRoutingTargets,
  planRouting,
} from './applications/routing/renderRouting';
export { ROUTING, type Routing } from './applications/routing/schema';
export { validateRouting } from './applications/routing/validateRouting';
export { defaultRenderContext } from './applications/site/defaultRenderContext';
export { isKind, KINDS } from './core/kinds';
export {
  meshModeOf,
  type ClusterView,
  type RenderContext,
} from './applications/site/RenderContext';
export {
  SiteSettingsSchema,
  type SiteSettings,
} from './applications/site/schema';
export { ISTIO_NAMESPACE, siteOf } from './applications/site/siteOf';
export {
  readSkiperatorConfig,
  SKIPERATOR_NAMESPACE,
} from './applications/site/skiperator';
export { planSkipJob } from './applications/skip-job/renderSkipJob';
export {
  SKIP_JOB,
  SKIP_JOB_V1ALPHA1,
  type SkipJob,
} from './applications/skip-job/schema';
export { reviewSkipJob } from './applications/skip-job/validateSkipJob';
export {
  missingConfig,
  RESTART_ON_CHANGE,
  type ConfigReference,
} from './applications/workload/configReferences';
export {
  looksLikeCredential,
  plainCredentials,
} from './applications/workload/credentials';
export { checkResourcesIn } from './core/quantity/checkResources';
export { hashOf } from './applications/workload/hashes';
export {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  applicationLabels,
  baselineLabels,
  CONTROLLER_LABEL,
  JOB_NAME_LABEL,
  ROUTING_NAME_LABEL,
  ROUTING_NAMESPACE_LABEL,
  routingLabels,
  skipJobLabels,
} from './applications/workload/labels';
export type { Plan, Warning } from './applications/workload/Plan';
export type { Review } from './applications/workload/Review';
export {
  subresourceKey,
  subresourcesIn,
  type Rollout,
  type WorkloadStatus,
} from './applications/workload/statusSchema';
export {
  applicationWriteBack,
  withDefaults,
} from './applications/workload/writeBack';
export { crdManifests } from './install/crds';
export * from './registry';
export {
  readDeployable,
  refusalsAmong,
  specSchemaOf,
} from './applications/deployable/readDeployable';
export * from './applications/guardrails';
export * from './charts';
export {
  describeFindings,
  findingIf,
  type Finding,
  type Manifest,
  type Resource,
} from './core/Manifest';
export type { HealthStatus } from './core/schema/healthStatus';
export { chunksOf } from './core/chunksOf';
export { firstOf } from './core/firstOf';
export { isMap } from './core/isMap';
export { missingForLogins } from './applications/login/loginsOf';
export { tokenChecksOf } from './applications/login/tokenChecks';
export { oncePer } from './core/memoize';
export { pluralOf } from './install/rules';
export {
  checkConfigKey,
  checkLabels,
  checkName,
  checkObjectName,
  DNS_LABEL,
  entryOf,
  isLabelValue,
  isNamespaceName,
  MAX_CONFIG_BYTES,
  OBJECT_NAME,
} from './core/names';
export {
  isStandIn,
  PASSWORD_MASK,
  passwordPaths,
  replacePasswords,
  standInFor,
} from './operators/passwords';
export * from './operators/kinds';
export { EVERY_ITEM, stepsOf, valuesAt } from './operators/stepsOf';
export {
  apportion,
  reachOf,
  type Ask,
  type Need,
} from './projects/budget/apportion';
export {
  amountsOf,
  larger,
  largestOf,
  less,
  quantitiesOf,
  shortagesOf,
  smaller,
  smallestOf,
  sumOf,
  type Amounts,
} from './projects/budget/amounts';
export { costOfObject, isChargedForPods } from './projects/budget/costs';
export {
  needsOf,
  POD_MAKERS,
  usageOf,
  type Pod,
  type Workload,
} from './projects/budget/demand';
export { poolLimits, renderPool } from './projects/budget/pool';
export { activeConfig } from './projects/paas-config/activeConfig';
export {
  checkPaasConfig,
  checkUsable,
} from './projects/paas-config/checkUsable';
export {
  PAAS_CONFIG,
  paasConfigDefinition,
  PaasConfigSpec,
  type PaasConfig,
} from './projects/paas-config/schema';
export type { ConfigImpact } from './projects/impact/ConfigImpact';
export {
  describeImpact,
  impactWarnings,
} from './projects/impact/describeImpact';
export { impactOf } from './projects/impact/impactOf';
export type { Nesting } from './projects/paas-ns/nestedNamespaces';
export {
  PAAS_NS,
  paasNsDefinition,
  type PaasNs,
} from './projects/paas-ns/schema';
export { validatePaasNs } from './projects/paas-ns/validatePaasNs';
export {
  checkNamespacesFree,
  checkProtection,
  isProtected,
  PROTECTED_ANNOTATION,
  RELEASED_ANNOTATION,
} from './projects/paas/claims';
export {
  differences,
  withDifferences,
  type Difference,
} from './projects/paas/differences';
export { doubtfulQuotas } from './projects/paas/doubtfulQuotas';
export { readGroupQuery } from './projects/paas/readGroupQuery';
export { mistakenAmounts } from './projects/paas-config/mistakenAmounts';
export { OWNER_ANNOTATION, ownerOf, withOwner } from './projects/paas/owner';
export { admitPaas } from './projects/paas/admitPaas';
export {
  ACKNOWLEDGED_ANNOTATION,
  acknowledgedIn,
  isOfCapability,
  type HeldNamespace,
  standingQuotas,
} from './projects/paas/heldNamespaces';
export { planPaas, type PaasPlan } from './projects/paas/planPaas';
export { renderPlan, type Rendering } from './projects/paas/renderPlan';
export { onlyRevokes, roleMappingsOf } from './projects/paas/revocations';
export {
  surroundingsOf,
  type Surroundings,
} from './projects/paas/surroundingsOf';
export {
  bindingsByGroup,
  tenancyOf,
  type StoredBinding,
  type Tenancy,
} from './projects/paas/Tenancy';
export { generatorElement } from './projects/paas/generatorElement';
export {
  isExternal,
  namespacesOf,
  poolName,
  type PaasNamespace,
} from './projects/paas/namespacesOf';
export {
  accountsOf,
  capabilityBinding,
  CAPABILITY_BINDING_LABELS,
  type Account,
} from './projects/paas/permissions';
export {
  BUDGET_KEY,
  CLUSTER_QUOTA,
  pooledCapabilityOf,
} from './projects/paas/quota';
export { renderPaas } from './projects/paas/renderPaas';
export { rulesFrom } from './projects/paas/rulesFrom';
export {
  PAAS,
  PAAS_LABEL,
  paasDefinition,
  PaasSpec,
  type BudgetStatus,
  type Paas,
} from './projects/paas/schema';
export {
  foldCase,
  GROUP,
  isMember,
  ownGroupsOf,
  sameName,
  SHARED_USER,
  subjectsOf,
} from './projects/paas/subjectsOf';
export { type Rules } from './projects/paas/validatePaas';
export { warningsOf } from './projects/paas/warningsOf';
export {
  checkQuantities,
  formatQuantity,
  parseQuantity,
  UNIT,
} from './core/quantity/quantity';
export { doubtAbout, doubtsAbout } from './core/quantity/doubts';
export { inOneUnit } from './core/quantity/inOneUnit';
export { doubtfulAmounts } from './applications/workload/doubtfulAmounts';
export { ciphertextsOf } from './projects/paas/ciphertextsOf';
export type { DecryptKeys } from './projects/paas-config/keysSchema';
export { checkSize } from './core/checkSize';
export { isTooMuchToOpen } from './projects/paas/secrets';
export { readManifests } from './core/yaml/readManifests';
export {
  decodeText,
  encodedLike,
  encodingOf,
  readYaml,
  YamlError,
  type YamlDocument,
} from './core/yaml/readYaml';
export type { Syntax } from './core/yaml/syntaxOf';
export { childrenOf, spanOf, syntaxAt } from './core/yaml/syntaxPaths';
export {
  Anything,
  Count,
  Described,
  Flag,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
  TextMap,
} from './core/schema/building-blocks';
export { checkShape, nearMiss, unknownKey } from './core/schema/checkShape';
export {
  groupOf,
  versionsOf,
  WEBHOOK_PATHS,
  webhookPath,
  type KindDefinition,
} from './core/schema/KindDefinition';
export { getAt, textAt } from './core/getAt';
export { isSame } from './core/isSame';
export {
  reapply,
  reapplyEach,
  reapplyItems,
  type Reapplied,
} from './core/reapply';
export { withoutDefaults } from './applications/deployable/withoutDefaults';
