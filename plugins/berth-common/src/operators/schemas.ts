import { Type, type Static } from '@sinclair/typebox';
import { PartialPageOf } from '../api/lists';
import {
  Fields,
  flag,
  List,
  OneOf,
  Optional,
  text,
  textMap,
  texts,
} from '../api/schema';

const Approval = OneOf(['Automatic', 'Manual']);

/** The health of a catalog, an operator or an instance. @public */
export type OperatorState = Static<typeof OperatorState>;
export const OperatorState = Fields({
  level: OneOf(['ok', 'waiting', 'warning', 'broken']),
  text: text,
  detail: Optional(text),
});

/** A finding, with what to do about it. @public */
export type OperatorProblem = Static<typeof OperatorProblem>;
export const OperatorProblem = Fields({
  severity: OneOf(['info', 'warning', 'error']),
  title: text,
  cause: text,
  remedy: text,
  /** A shell line that shows or mends it. */
  command: Optional(text),
  /** The cluster's own words. */
  evidence: Optional(text),
});

/** A CatalogSource. @public */
export type OperatorCatalog = Static<typeof OperatorCatalog>;
export const OperatorCatalog = Fields({
  name: text,
  namespace: text,
  title: text,
  publisher: Optional(text),
  image: Optional(text),
  /** Whether every namespace can install from it. */
  global: flag,
  state: OperatorState,
  problem: Optional(OperatorProblem),
});

/** Whether a cluster has OLM, and the catalogs that the caller may see. @public */
export type OperatorCatalogs = Static<typeof OperatorCatalogs>;
export const OperatorCatalogs = Fields({
  olm: flag,
  globalNamespace: text,
  /** Where the caller may add a catalog. */
  writableNamespaces: texts,
  items: List(OperatorCatalog),
});

/** A catalog image to add. @public */
export type OperatorCatalogRequest = Static<typeof OperatorCatalogRequest>;
export const OperatorCatalogRequest = Fields({
  name: text,
  namespace: text,
  image: text,
  title: Optional(text),
  publisher: Optional(text),
  /** The names of pull Secrets in its namespace. */
  secrets: Optional(texts),
  priority: Optional(Type.Integer()),
  pollMinutes: Optional(Type.Integer({ minimum: 1 })),
});

/** Names are not unique across catalogs. @public */
export type OperatorPackageRef = Static<typeof OperatorPackageRef>;
export const OperatorPackageRef = Fields({
  name: text,
  catalog: text,
  catalogNamespace: text,
});

/** A package, as the head of its default channel describes it. @public */
export type OperatorPackageSummary = Static<typeof OperatorPackageSummary>;
export const OperatorPackageSummary = Fields({
  ...OperatorPackageRef.properties,
  title: text,
  summary: text,
  version: Optional(text),
  provider: Optional(text),
  catalogTitle: text,
  categories: texts,
  deprecation: Optional(text),
});

/** @public */
export type OperatorPackagePage = Static<typeof OperatorPackagePage>;
export const OperatorPackagePage = Fields({
  ...PartialPageOf(OperatorPackageSummary).properties,
  /** Of all packages, whatever the filters. */
  categories: texts,
});

/** @public */
export type OperatorInstallMode = Static<typeof OperatorInstallMode>;
export const OperatorInstallMode = OneOf([
  'AllNamespaces',
  'OwnNamespace',
  'SingleNamespace',
  'MultiNamespace',
]);

/** @public */
export type OperatorChannel = Static<typeof OperatorChannel>;
export const OperatorChannel = Fields({
  name: text,
  /** The head comes first. */
  versions: List(
    Fields({ csv: text, version: text, deprecation: Optional(text) }),
  ),
  /** Those of the head. */
  modes: List(OperatorInstallMode),
  deprecation: Optional(text),
});

/** @public */
export type OperatorPackageDetail = Static<typeof OperatorPackageDetail>;
export const OperatorPackageDetail = Fields({
  ...OperatorPackageSummary.properties,
  /** Markdown from the package's author. */
  description: text,
  capabilities: Optional(text),
  /** Only `http` and `https`. */
  links: List(Fields({ name: text, url: text })),
  provides: texts,
  requires: texts,
  defaultChannel: text,
  channels: List(OperatorChannel),
  suggestedNamespace: Optional(text),
  /** Where the caller may subscribe, each with the mode of its OperatorGroup. */
  namespaces: List(Fields({ name: text, mode: Optional(OperatorInstallMode) })),
});

/** @public */
export type OperatorInstallRequest = Static<typeof OperatorInstallRequest>;
export const OperatorInstallRequest = Fields({
  package: OperatorPackageRef,
  /** Created if it does not exist. */
  namespace: text,
  mode: OperatorInstallMode,
  /** For `SingleNamespace` and `MultiNamespace`. */
  targetNamespaces: Optional(texts),
  channel: Optional(text),
  version: Optional(text),
  approval: Optional(Approval),
});

/** What an install creates, or with `dryRun` would create. @public */
export type OperatorInstallReply = Static<typeof OperatorInstallReply>;
export const OperatorInstallReply = Fields({
  objects: List(Fields({ kind: text, name: text, labels: Optional(textMap) })),
  approval: Approval,
  warnings: texts,
});

/** A Subscription with its CSV, or a CSV that has none. @public */
export type InstalledOperator = Static<typeof InstalledOperator>;
export const InstalledOperator = Fields({
  name: text,
  namespace: text,
  title: text,
  version: Optional(text),
  /** The namespaces that it serves. An empty name stands for all. */
  targets: texts,
  subscription: Optional(
    Fields({
      package: OperatorPackageRef,
      channel: Optional(text),
      approval: Approval,
    }),
  ),
  /** The head of its channel, if that is not what is installed. */
  upgrade: Optional(text),
  state: OperatorState,
});

/** An InstallPlan, by the operators that it installs. @public */
export type OperatorPlan = Static<typeof OperatorPlan>;
export const OperatorPlan = Fields({
  name: text,
  phase: text,
  awaitsApproval: flag,
  /** It was made for a channel that a Subscription has left, and cannot be approved. */
  stale: Optional(flag),
  operators: List(
    Fields({
      csv: text,
      /** `neighbour` is for another Subscription in the namespace. */
      role: OneOf(['requested', 'dependency', 'neighbour']),
      objects: List(
        Fields({
          kind: text,
          name: text,
          status: text,
          grants: Optional(texts),
        }),
      ),
      /** Why its objects may grant more than they show. */
      grantsUnread: Optional(text),
    }),
  ),
});

/** @public */
export type InstalledOperatorDetail = Static<typeof InstalledOperatorDetail>;
export const InstalledOperatorDetail = Fields({
  ...InstalledOperator.properties,
  csv: Optional(text),
  problems: List(OperatorProblem),
  plan: Optional(OperatorPlan),
  channels: List(OperatorChannel),
  /** `initial` marks the kind that the operator asks to have an instance of. */
  provides: List(Fields({ name: text, title: text, initial: flag })),
  /** The other Subscriptions in the namespace that are Automatic. */
  automaticNeighbours: texts,
  /** The operators in the namespace that require its package or its kinds. */
  neededBy: texts,
  /** Those in the namespace that it requires. */
  needs: Optional(texts),
  may: Fields({ change: flag, approve: flag, uninstall: flag }),
});
