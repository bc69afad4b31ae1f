import { describeChanges, messageOf, type KubeObject } from '@berth/kube';
import type { ClusterReport } from '@berth/plugin-berth-common';
import type { ILease } from 'kubernetes-models/coordination.k8s.io/v1';
import { LRUCache } from 'lru-cache';
import { ifForbidden } from '../platform/access/ifForbidden';
import type { Cluster, Clusters } from '../platform/clusters';
import type { NeedsOf } from '../platform/clusters/contributions';
import { checkImpersonation } from './checkImpersonation';
import { checkNeeds, type Findings } from './checkNeeds';
import { LEASE, needsOf } from './needsOf';

/** Rights take some hundred calls to check. */
const FINDINGS_MS = 30_000;
const MAX_PLANS = 200;

type Lease = KubeObject & ILease;

/** Tells how Berth fares in one cluster. A cluster's fault is part of its report. */
export class ClusterInspector {
  private readonly findings = new LRUCache<Cluster, Findings>({
    max: 1_000,
    ttl: FINDINGS_MS,
    fetchMethod: cluster => this.check(cluster),
  });

  constructor(
    private readonly clusters: Clusters,
    private readonly needs: NeedsOf[],
  ) {}

  async inspect(cluster: Cluster): Promise<ClusterReport> {
    const { timeoutMs } = this.clusters;
    const report: ClusterReport = {
      name: cluster.name,
      title: cluster.details.title,
      reach: 'perUser',
      selfService: Boolean(cluster.settings.selfService),
      apis: [],
      missingRights: [],
      controllers: controllersOf(cluster),
      caches: cluster.cache.informers().map(informer => {
        const { kind, namespace } = informer.scope;
        const { state, ageMs, error } = informer.status();
        return {
          kind,
          namespace,
          state,
          ageMs,
          problem: error && messageOf(error),
        };
      }),
    };
    if (cluster.perUser && !cluster.settings.kubeconfig) return report;
    try {
      const pinged = cluster.own.checkReach(timeoutMs);
      // A cluster that is known to be silent is not waited for. A later report has the answer.
      if (cluster.own.outage) throw cluster.own.outage;
      report.version = await pinged;
    } catch (error) {
      return { ...report, reach: 'unreachable', problem: messageOf(error) };
    }
    try {
      const [findings, leader] = await Promise.all([
        this.findings.forceFetch(cluster),
        leaderOf(cluster, timeoutMs),
      ]);
      return { ...report, ...findings, leader, reach: 'reachable' };
    } catch (error) {
      return { ...report, reach: 'reachable', problem: messageOf(error) };
    }
  }

  private async check(cluster: Cluster): Promise<Findings> {
    const { clusters, needs } = this;
    const all = [...needs.flatMap(of => of(cluster)), ...needsOf(cluster)];
    const findings = await checkNeeds(cluster.client, all, clusters.timeoutMs);
    if (!cluster.settings.selfService) return findings;
    const { impersonation, missingRights } = await checkImpersonation(cluster);
    return {
      ...findings,
      impersonation,
      missingRights: [...findings.missingRights, ...missingRights],
    };
  }
}

function controllersOf({ controllers }: Cluster): ClusterReport['controllers'] {
  const allPlans = controllers.plans();
  return controllers.reports().map(({ name, mode, depth }) => {
    const plans = [...(allPlans.get(name) ?? [])];
    return {
      name,
      mode,
      depth,
      planCount: plans.length,
      plans: plans
        .slice(0, MAX_PLANS)
        .map(([resource, { changes, failure }]) => ({
          resource,
          summary: failure?.message ?? describeChanges(changes),
        })),
    };
  });
}

/** The Lease may be another install's, such as a headless backend's. */
async function leaderOf(
  { client, controllers, switchedOn }: Cluster,
  timeoutMs: number,
): Promise<ClusterReport['leader']> {
  if (!switchedOn) return undefined;
  const lease = await client
    .find<Lease>({ ...LEASE, ...controllers.lease }, { timeoutMs })
    .catch(ifForbidden(undefined));
  const { holderIdentity, renewTime } = lease?.spec ?? {};
  if (!holderIdentity) return undefined;
  return {
    host: holderIdentity.replace(/_[^_]*$/, ''),
    renewedAt: renewTime,
    isThisReplica: controllers.isLeader,
  };
}
