import type { CustomResourceMatcher } from '@backstage/plugin-kubernetes-common';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { Facts, Finding, Item, Verdict } from '@berth/health';
import type {
  Kind,
  KubeObject,
  LabelSelector,
  Live,
  ObjectRef,
} from '@berth/kube';
import type {
  Health,
  HealthItem,
  HealthItemType,
  PullRequestSummary,
  ScarceQuota,
} from '@berth/plugin-berth-common';
import type { Caller } from '../access/Caller';
import type { ObjectChange } from '../editing/Staging';
import type { Visit } from '../http/Visit';
import type { Cluster } from './Cluster';
import type { Need } from './Need';

/** What a domain adds to the Kubernetes tab. None of these may reject. */
export interface TabContribution {
  /** Finds more objects for an entity that is known by its `kubernetes-id`. */
  selectorFor?(
    cluster: Cluster,
    kubernetesId: string,
  ): LabelSelector | undefined;
  /** Names more custom kinds. The tab then also shows what their objects own. */
  kindsIn?(cluster: Cluster): Promise<CustomResourceMatcher[]>;
  /** Takes values out of the objects of one type before they leave. */
  mask?(
    objects: KubeObject[],
    about: { type: string; cluster: Cluster; caller: Caller },
  ): Promise<KubeObject[]>;
}

/** What a domain does in a cluster beyond its controllers, for the administrators' page. */
export type NeedsOf = (cluster: Cluster) => Need[];

/** The kinds of a domain whose objects become catalog entities, beside projects and Applications. */
export interface InventorySource {
  type: 'HelmApp' | 'OperatorApp';
  kindsIn(cluster: Cluster): Promise<Kind[]>;
  /** Whether an object of one of those kinds is something that a team runs. */
  isApp(object: KubeObject): boolean;
}

/**
 * The namespaced kinds that a domain adds to health. It is asked about once a second
 * while someone looks. Health watches the kinds, and shows each only to who may list it.
 */
export type HealthSource = (cluster: Cluster) => Promise<JudgedKind[]>;

export interface JudgedKind extends Kind {
  type: HealthItemType;
  permission: BasicPermission;
  /** Narrows the watch. */
  labelSelector?: string;
  /**
   * `facts` are of the object's namespace, and shared by all viewers with the same rights there.
   * It is asked again when they change, and within 30 s otherwise. `undefined` gives the object
   * no row, though others may read it from the inventory. If it throws, the object is `unknown`.
   */
  judge(
    object: Live,
    facts: Facts,
  ): Judgement | undefined | Promise<Judgement | undefined>;
}

/** What a resource's own status says. The rules for its pods, and the way to them, add the rest. */
export interface Judgement {
  /** Its objects that have no owner reference to it. */
  holds?: Item[];
  findings?: Finding[];
  /** What its controller reports, for when the rules find no deeper cause. */
  lastResort?: Finding;
  /** Takes the place of what its pods say, unless that is `degraded` or `unknown`. */
  verdict?: Verdict;
  /** For when it has no workload. */
  withoutPods: Verdict;
  version?: string;
  schedule?: string;
  addresses?: string[];
}

/** The health of what runs in one namespace. */
interface NamespaceHealth {
  find(object: ObjectRef): Health | undefined;
  /** For the parts of something that health does not watch. */
  ofObjects(uids: string[]): Health | undefined;
  running: Running[];
  facts: Pick<Facts, 'sees'>;
}

/** One thing that has a health. */
export interface Running {
  item: HealthItem;
  object: Live;
  pods: Item<'pods'>['object'][];
}

/** By namespace, as the caller may see it. What cannot be read is left out. */
export type HealthIn = (
  cluster: Cluster,
  caller: Caller,
  namespaces: string[],
) => Promise<Map<string, NamespaceHealth>>;

/** A ConfigMap or a Secret, in the namespace of what uses it. */
export interface ConfigName {
  kind: 'ConfigMap' | 'Secret';
  name: string;
}

/** What history needs of a kind that can be rolled back. Of other kinds, it records the spec as it is. */
export interface KindHistory {
  /** To roll one back. */
  permission: BasicPermission;
  editable: { versionOf(stored: KubeObject): string };
  /** Its spec without its passwords, and whether its kind has any. If it throws, nothing is recorded. */
  conceal?(
    cluster: Cluster,
    object: Live,
  ): Promise<{ spec: unknown; hasPasswords: boolean }>;
  /** What it uses besides the config of its pods. */
  configOf?(object: KubeObject): ConfigName[];
  /** The ConfigMap whose data is a part of each revision. */
  valuesOf?(object: KubeObject): string | undefined;
  /** Gives the object this spec as the caller, by the kind's own edit, unless it is no longer as `live`. */
  setBack(visit: Visit, live: Live, spec: unknown): Promise<unknown>;
}

export type KindHistories = Partial<Record<HealthItemType, KindHistory>>;

/** Adds a promotion to the history of an object, if its cluster keeps one. It never fails. */
export type NotePromotion = (
  cluster: string,
  note: {
    object: ObjectRef;
    objectType: HealthItemType;
    user: string;
    summary: string;
    changes: string[];
  },
) => Promise<void>;

/** What pull requests and promotions need of a domain's kinds. */
export interface KindDelivery {
  /** Of several, the first counts. */
  covers(kind: Kind): boolean;
  /** Without one, it has no health of its own. */
  typeOf?(kind: Kind): HealthItemType;
  permissions: Record<'create' | 'update', BasicPermission>;
  /** The object as its author would write it, without any password. */
  manifestOf(
    object: KubeObject,
    cluster: Cluster,
  ): KubeObject | Promise<KubeObject>;
  /** A manifest without what the cluster has filled in. Only with it can Berth add a running object to Git. */
  withoutDefaults?(
    manifest: KubeObject,
    cluster: Cluster,
  ): KubeObject | Promise<KubeObject>;
  /** What a change of its manifest does to the cluster, a sentence each. */
  effectsOf(
    change: ObjectChange,
    cluster: Cluster,
  ): string[] | Promise<string[]>;
  promotion?: KindPromotion;
}

export interface KindPromotion {
  kinds: Kind[];
  /** The field of the spec that is always carried. */
  versionField: 'image' | 'version';
  /** The fields that belong to one environment, and are never carried unasked. */
  localFields: string[];
  /** The source's spec as it would read in the namespace `to`. `picked` are the fields that were asked for. */
  relocate(
    spec: Spec,
    move: { from: string; to: string; picked: string[] },
  ): Spec;
  /** Tries `write`, and throws what that would. `obstacles` would keep the result from running. */
  check(
    visit: Visit,
    manifest: KubeObject,
    stored?: Live,
  ): Promise<{ obstacles: string[]; warnings: string[] }>;
  /** By the kind's own create or edit, unless the object is no longer as `stored`. */
  write(visit: Visit, manifest: KubeObject, stored?: Live): Promise<unknown>;
}

export type Spec = Record<string, unknown>;

/** Pull requests for changes that were approved, and so need no dry run as a user. */
export interface ApprovedPullRequests {
  /** Throws a `HandoverError` or a `ConflictError` if Berth cannot make the change in Git. */
  open(
    cluster: Cluster,
    order: ObjectChange & {
      by: string;
      effects: string[];
      isDue?(): Promise<boolean>;
    },
  ): Promise<PullRequestSummary>;
  find(cluster: Cluster, id: string): Promise<PullRequestSummary | undefined>;
  /** Gives the state in which it has ended. */
  close(
    cluster: Cluster,
    id: string,
  ): Promise<PullRequestSummary['state'] | undefined>;
}

/** A project, as health needs it. */
export interface ProjectFacts {
  object: Live;
  /** The entity reference of its owner. */
  team?: string;
  namespaces: string[];
  /** Its own faults, not those of what runs in it. */
  findings: Finding[];
  verdict?: Verdict;
}

/** A cluster's projects, from the cache, as one caller may see them. */
export interface VisibleProjects {
  /** Whose namespace it is. This is for any caller who may read in it. */
  around(namespace: string): { project: string; team?: string } | undefined;
  named(name: string): ProjectFacts | undefined;
  ownedBy(team: string): ProjectFacts[];
  withFindings(): ProjectFacts[];
  /** The budgets that may be running out. */
  budgets(): Promise<(Pick<ScarceQuota, 'project'> & QuotaFigures)[]>;
}

export type QuotaFigures = Record<'hard' | 'used', Record<string, string>>;

/** `undefined` for a cluster without projects. Without a caller, it gives all that Berth sees. */
export type ProjectsIn = (
  cluster: Cluster,
  caller?: Caller,
) => Promise<VisibleProjects | undefined>;

/** The health of each project, with all that runs in it, as the caller may see it. */
export type HealthOfProjects = (
  cluster: Cluster,
  caller: Caller,
  projects: ProjectFacts[],
) => Promise<Omit<Health, 'problems'>[]>;
