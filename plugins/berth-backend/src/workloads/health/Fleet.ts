import { NotAllowedError } from '@backstage/errors';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import { counted, DEPLOYED } from '@berth/health';
import { refOf } from '@berth/kube';
import { amountsOf } from '@berth/manifests';
import type {
  HealthItem,
  HealthPage,
  PartialPage,
  RouteTypes,
  ScarceQuota,
} from '@berth/plugin-berth-common';
import type { Caller } from '../../platform/access/Caller';
import type { Cluster } from '../../platform/clusters';
import type {
  ProjectFacts,
  ProjectsIn,
  QuotaFigures,
} from '../../platform/clusters/contributions';
import { pageOf, wordsOf } from '../../platform/http/paging';
import { remembered } from '../../platform/remembered';
import { problemOf } from '../problemOf';
import type { Assessment } from './Assessment';
import { Lookout, type LookoutServices } from './Lookout';
import { combine, plain, problemFrom, type Outcome } from './outcomes';
import { batchesOf, joined, rankedPage, type Batch } from './ranking';

export interface FleetServices extends LookoutServices {
  projectsIn: ProjectsIn;
}

type ListQuery = RouteTypes<'listHealth'>['query'];
type Whose = Pick<ListQuery, 'project' | 'team' | 'namespace'>;

const SCARCE_FROM = 0.8;

/** All that runs in a cluster, and its projects, from the cache. Without a caller, it is all that Berth sees. */
export class Fleet {
  private readonly batches = new WeakMap<Assessment[], Batch[]>();

  constructor(private readonly services: FleetServices) {}

  async list(
    cluster: Cluster,
    caller: Caller | undefined,
    query: ListQuery,
  ): Promise<HealthPage> {
    const { assessments, projects, unread } = await this.read(
      cluster,
      caller,
      query,
    );
    const whose = ({ object }: HealthItem) =>
      object.namespace ? projects?.around(object.namespace) : undefined;
    const troubled = (projects?.withFindings() ?? [])
      .map(project => projectItem(cluster, project))
      .filter(item => !query.namespace && isWhose(item, query));
    const withOwner = (item: HealthItem) => ({ ...item, ...whose(item) });
    const matches = matcherOf(query, withOwner);
    const all = batchesOf(troubled).concat(
      remembered(this.batches, assessments, () =>
        joined(assessments.map(each => each.batches)),
      ),
    );
    const { items, total, counts } = rankedPage(
      matches
        ? all.map(batch => ({ ...batch, items: batch.items.filter(matches) }))
        : all,
      query,
    );
    return { items: items.map(withOwner), total, counts, unread };
  }

  async scarceQuotas(
    cluster: Cluster,
    caller: Caller,
    query: RouteTypes<'listScarceQuotas'>['query'],
  ): Promise<PartialPage<ScarceQuota>> {
    const { assessments, projects, unread } = await this.read(
      cluster,
      caller,
      query,
    );
    // A project's namespaces borrow from its budget as they need, so their own quotas are always nearly full.
    const ofNamespaces = assessments.flatMap(({ namespace, facts }) =>
      projects?.around(namespace)
        ? []
        : facts.inventory
            .all('resourcequotas')
            .map(
              ({ object: { status } }) =>
                ({ namespace, hard: {}, used: {}, ...status }) as QuotaFigures,
            ),
    );
    const budgets = ((await projects?.budgets()) ?? []).filter(({ project }) =>
      isWhose({ project, team: projects!.named(project!)?.team }, query),
    );
    const page = pageOf(
      [...budgets, ...ofNamespaces].flatMap(scarceIn),
      query,
      {
        keyOf: quota =>
          `${(1 / quota.share).toFixed(6)} ${quota.project ?? quota.namespace} ${quota.resource}`,
        textOf: quota =>
          `${quota.project ?? quota.namespace} ${quota.resource}`,
      },
    );
    return { ...page, unread };
  }

  /** Each with all that runs in it. */
  async ofProjects(
    cluster: Cluster,
    caller: Caller | undefined,
    projects: ProjectFacts[],
  ): Promise<Outcome[]> {
    if (projects.length === 0) return [];
    const wanted = new Set(projects.flatMap(({ namespaces }) => namespaces));
    const lookout = new Lookout(this.services, { cluster, caller });
    let why: string | undefined;
    const readable = await lookout.assessSome([...wanted]).catch(error => {
      why = problemOf(error).message;
      return new Map<string, Assessment>();
    });
    return projects.map(project => {
      const { findings, namespaces, verdict } = project;
      const hidden = namespaces.filter(
        name => !readable.get(name)?.facts.sees('Pod'),
      ).length;
      const parts = [
        ...(findings.length > 0 || verdict
          ? [projectItem(cluster, project)]
          : []),
        ...namespaces.flatMap(name => readable.get(name)?.things ?? []),
        ...(hidden > 0
          ? [
              plain(
                'unknown',
                why ??
                  `${caller ? 'You' : 'Berth'} may not read the pods in ${counted(hidden, 'namespace')}`,
              ),
            ]
          : []),
      ];
      return combine(parts) ?? plain('healthy', 'Nothing runs in it yet');
    });
  }

  /** The namespaces in which the caller may read, and the projects that they may see. */
  async read(cluster: Cluster, caller: Caller | undefined, query: Whose) {
    const { access, projectsIn } = this.services;
    if (!cluster.switchedOn && cluster.perUser)
      return {
        assessments: [],
        unread: [
          "It is read with each user's own token, so its health shows on the pages of entities alone",
        ],
      };
    // Here the cluster cannot tell callers apart, so only who may read it all through the proxy sees it all.
    if (
      !cluster.switchedOn &&
      caller &&
      !(await access.permitsReading(
        caller.credentials,
        kubernetesProxyPermission,
      ))
    )
      throw new NotAllowedError(
        `Listing all that runs on ${cluster.name} needs the permission ${kubernetesProxyPermission.name}; ask an administrator of the portal`,
      );
    const lookout = new Lookout(this.services, { cluster, caller });
    const projects = await projectsIn(cluster, caller);
    const isWanted = (namespace: string) =>
      (query.namespace ?? namespace) === namespace &&
      isWhose(projects?.around(namespace), query);
    const isNarrowed = query.namespace || query.project || query.team;
    const assessments = await lookout.assessAll(
      isNarrowed ? isWanted : undefined,
    );
    return { assessments, projects, unread: [...lookout.unread] };
  }
}

function projectItem(
  { name: cluster }: Cluster,
  { object, team, findings, verdict }: ProjectFacts,
): HealthItem {
  const broken = findings.find(({ level }) => level === 'broken');
  return {
    ...(broken
      ? { state: 'degraded', summary: broken.title }
      : (verdict ?? { state: 'healthy', summary: findings[0].title })),
    problems: findings.map(finding => problemFrom(cluster, object, finding)),
    addresses: [],
    cluster,
    type: 'Project',
    object: refOf(object),
    project: object.metadata.name,
    team,
  };
}

function isWhose(
  owner: Pick<HealthItem, 'project' | 'team'> = {},
  { project, team }: Whose,
): boolean {
  return (
    (!project || project === owner.project) &&
    (!team || team.toLowerCase() === owner.team)
  );
}

/** `undefined` if all match. */
function matcherOf(
  query: ListQuery,
  withOwner: (item: HealthItem) => HealthItem,
) {
  const words = wordsOf(query);
  const types: readonly string[] | undefined =
    query.type === 'Deployed' ? DEPLOYED : query.type && [query.type];
  if (!types && words.length === 0) return undefined;
  return (item: HealthItem) => {
    if (types && !types.includes(item.type)) return false;
    if (words.length === 0) return true;
    const { object, project, team, version, addresses, problems } =
      withOwner(item);
    const text = [
      object.namespace,
      object.name,
      object.kind,
      project,
      team,
      version,
      ...addresses,
      ...problems.map(({ cause }) => cause),
    ]
      .join(' ')
      .toLowerCase();
    return words.every(word => text.includes(word));
  };
}

function scarceIn({ hard, used, ...whose }: QuotaFigures): ScarceQuota[] {
  const [limits, amounts] = [hard, used].map(amountsOf);
  return Object.entries(limits).flatMap(([resource, limit]) => {
    // A limit of nothing forbids something, and does not run out.
    const share = limit ? Number(amounts[resource] ?? 0n) / Number(limit) : 0;
    return share >= SCARCE_FROM
      ? {
          ...whose,
          resource,
          used: used[resource],
          hard: hard[resource],
          share,
        }
      : [];
  });
}
