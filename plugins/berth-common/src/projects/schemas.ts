import { Type, type Static } from '@sinclair/typebox';
import {
  Fields,
  flag,
  List,
  MapOf,
  number,
  OneOf,
  Optional,
  text,
  textMap,
  texts,
} from '../api/schema';
import { GitSync } from '../delivery/schemas';
import { DeployableSummary } from '../applications/schemas';
import { HealthState } from '../health/schemas';
import { Ability, GitOpsTool, ResourceState } from '../platform/schemas';

/** Amounts by resource, such as `{ 'limits.cpu': '2' }`. @public */
export type Quota = Static<typeof Quota>;
export const Quota = MapOf(Type.Union([text, number]));

/** The part of a Paas that a request sets. @public */
export type ProjectManifest = Static<typeof ProjectManifest>;
export const ProjectManifest = Fields({
  apiVersion: text,
  kind: text,
  metadata: Fields({
    name: text,
    labels: Optional(textMap),
    /** `berth.dev/owner` names the owner group, as the cluster does. */
    annotations: Optional(textMap),
  }),
  spec: Fields({
    quota: Quota,
    namespaces: Optional(
      MapOf(Fields({ groups: Optional(texts), secrets: Optional(textMap) })),
    ),
    groups: Optional(
      MapOf(
        Fields({
          query: Optional(text),
          users: Optional(texts),
          roles: Optional(texts),
        }),
      ),
    ),
    capabilities: Optional(
      MapOf(
        Fields({
          custom_fields: Optional(textMap),
          quota: Optional(Quota),
          secrets: Optional(textMap),
          extra_permissions: Optional(flag),
        }),
      ),
    ),
    secrets: Optional(textMap),
    requestor: Optional(text),
    managedByPaas: Optional(text),
  }),
});

/** A Paas, in a list. @public */
export type ProjectSummary = Static<typeof ProjectSummary>;
export const ProjectSummary = Fields({
  name: text,
  owner: Optional(text),
  /** The entity reference of `owner`. */
  team: Optional(text),
  namespaces: texts,
  capabilities: texts,
  state: ResourceState,
  /** With all that runs in it, as far as the caller may see. */
  health: Fields({ state: HealthState, summary: text }),
});

/** What the cluster's PaasConfig and Berth's settings offer the caller. @public */
export type ProjectOptions = Static<typeof ProjectOptions>;
export const ProjectOptions = Fields({
  request: Ability,
  /** An approver may name any group as the owner. */
  isApprover: flag,
  /** The caller's groups, as the cluster names them. */
  groups: texts,
  /** What the cluster puts before the name of a catalog group. */
  groupPrefix: text,
  presets: List(Fields({ name: text, quota: Quota })),
  maxQuota: Quota,
  /** The ClusterRoles of each role key. */
  roles: MapOf(texts),
  mayListUsers: flag,
  /** RE2 patterns by field: `name`, `requestor`, `groupName`, `namespaceName`, `allowedQuotas`. */
  patterns: Type.Unsafe<Record<string, string | undefined>>(textMap),
  capabilities: List(
    Fields({
      name: text,
      quota: Quota,
      /** The ClusterRoles that it holds in the whole cluster, always and on request. */
      permissions: texts,
      extraPermissions: texts,
      fields: List(
        Fields({
          name: text,
          required: flag,
          default: Optional(text),
          pattern: Optional(text),
        }),
      ),
    }),
  ),
});

/** Used against allowed. `used` is empty while no controller reports it. @public */
export type QuotaUse = Static<typeof QuotaUse>;
export const QuotaUse = Fields({
  name: text,
  allowed: textMap,
  used: textMap,
});

/**
 * One namespace's part in a budget. `allowed` is the limit that it has now, and
 * is empty on OpenShift.
 *
 * @public
 */
export type NamespaceQuota = Static<typeof NamespaceQuota>;
export const NamespaceQuota = Fields({
  ...QuotaUse.properties,
  /** What it could get beyond its limit or, without one, beyond its use. */
  obtainable: Optional(textMap),
  /** What the budget's other namespaces use, or keep as floors. In a pool, they are other projects'. */
  heldByOthers: Optional(textMap),
});

/** All that the project page shows. @public */
export type ProjectDetails = Static<typeof ProjectDetails>;
export const ProjectDetails = Fields({
  ...ProjectSummary.properties,
  manifest: ProjectManifest,
  /** Changes when `manifest` does. Send it as `basedOn`. */
  version: text,
  protected: flag,
  managedBy: Optional(GitOpsTool),
  attention: List(
    Fields({
      level: OneOf(['broken', 'warning']),
      title: text,
      detail: Optional(text),
      /** Whether `queryHealth` tells the same fault. */
      inHealth: Optional(flag),
    }),
  ),
  budgets: List(
    Fields({
      ...QuotaUse.properties,
      pooled: Optional(flag),
      namespaces: List(NamespaceQuota),
    }),
  ),
  members: List(
    Fields({
      key: text,
      subjects: List(Fields({ kind: OneOf(['User', 'Group']), name: text })),
      clusterRoles: texts,
      namespaces: texts,
    }),
  ),
  /** The Applications and SKIPJobs that the caller may list. */
  workloads: List(Type.Omit(DeployableSummary, ['hostnames'])),
  /** The namespaces in which the caller may not list them. */
  hiddenNamespaces: texts,
  /** Whether the caller may create an Application in any of its namespaces. */
  mayDeploy: flag,
  /** Whether the caller may request a change or the deletion. */
  change: Ability,
  /** For an approver: whether they may request another owner, and nothing else. */
  changeOwner: Optional(Ability),
  openRequest: Optional(text),
});

/** What the cluster says of the caller in one namespace. @public */
export type AccessCheck = Static<typeof AccessCheck>;
export const AccessCheck = Fields({
  /** `extra` names the person where `user` is the portal's shared one. */
  identity: Fields({
    user: text,
    groups: Optional(texts),
    extra: Optional(MapOf(texts)),
  }),
  /** The caller's groups that the portal may not act as. */
  leftOut: Optional(texts),
  /** `reason` is the authorizer's own, and names the binding that matched. */
  rights: List(Fields({ ...Ability.properties, title: text })),
});

/** What goes with a namespace, as far as the caller may see. @public */
export type NamespaceContents = Static<typeof NamespaceContents>;
export const NamespaceContents = Fields({
  name: text,
  workloads: List(Fields({ kind: text, name: text })),
  volumes: List(Fields({ name: text, size: Optional(text) })),
  /** Their names. What the cluster puts in every namespace is left out. */
  secrets: texts,
  configMaps: texts,
  /** The kinds that could not be listed. */
  unknown: texts,
});

const inEnvironment = {
  /** The one that its namespace is of. */
  environment: Optional(text),
  createdAt: Optional(text),
};

/** An Argo CD Application that the generator's list gave rise to. @public */
export type CapabilityApplication = Static<typeof CapabilityApplication>;
export const CapabilityApplication = Fields({
  capability: text,
  ...GitSync.properties,
  /** In Argo CD's words, such as `Healthy`. */
  health: Optional(text),
});

/** What the catalog module reads from a cluster. @public */
export type ClusterInventory = Static<typeof ClusterInventory>;
export const ClusterInventory = Fields({
  /** `owner` is an entity reference. */
  projects: List(Fields({ name: text, owner: Optional(text) })),
  applications: List(
    Fields({
      name: text,
      namespace: text,
      project: Optional(text),
      owner: Optional(text),
      ...inEnvironment,
      /** Selects its objects and pods, and no others. */
      labelSelector: text,
      urls: texts,
      /** The Applications that its outbound rules name. */
      calls: List(Fields({ name: text, namespace: text })),
    }),
  ),
  /** The Helm apps and operator apps. */
  otherApps: Optional(
    List(
      Fields({
        type: OneOf(['HelmApp', 'OperatorApp']),
        apiVersion: text,
        kind: text,
        name: text,
        namespace: text,
        /** The name of its kind's CustomResourceDefinition. */
        crd: text,
        project: Optional(text),
        owner: Optional(text),
        ...inEnvironment,
      }),
    ),
  ),
  /** A sentence for each kind that is missing from `otherApps` for now. */
  unread: Optional(texts),
});
