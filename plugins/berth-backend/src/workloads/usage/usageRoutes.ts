import { NotAllowedError } from '@backstage/errors';
import { reviewAccess } from '@berth/kube';
import { KINDS, oncePer } from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Fleet } from '../health/Fleet';
import { providerTokensIn } from '../proxy/tokenHeaders';
import { admitSubject, type Gates } from '../subjects';
import { projectUsage } from './projectUsage';
import { Prometheus } from './Prometheus';
import { usageHistory } from './usageHistory';

/** Berth writes every query, and each is for namespaces in which the caller may list pods. */
export function usageRoutes(services: Gates, fleet: Fleet) {
  const prometheusOf = oncePer(
    ({ settings: { prometheus } }: Cluster) =>
      prometheus && new Prometheus(prometheus),
  );
  return {
    async getUsageHistory(visit) {
      const { caller, params, query } = visit;
      const namespace = visit.namespace!;
      const pods = { ...KINDS.pod, namespace, name: query.name };
      const cluster = await admitSubject(
        services,
        caller,
        params.cluster,
        pods,
      );
      const prometheus = prometheusOf(cluster);
      if (!prometheus) return { configured: false, times: [], containers: [] };
      if (!cluster.switchedOn) {
        // Prometheus knows more than the credential that the cluster is read with may.
        const client = await caller.clientIn(
          cluster,
          providerTokensIn(visit.request),
        );
        const act = { verb: 'list', group: '', resource: 'pods', namespace };
        if (!(await reviewAccess(client, act)).allowed)
          throw new NotAllowedError(`You may not read any Pod in ${namespace}`);
      }
      return usageHistory(prometheus, { ...query, namespace });
    },

    async listProjectUsage(visit) {
      const { caller, query } = visit;
      const cluster = await visit.anyCluster();
      const prometheus = prometheusOf(cluster);
      const { assessments, projects } = prometheus
        ? await fleet.read(cluster, caller, {})
        : {};
      const all =
        prometheus && projects
          ? await projectUsage(prometheus, assessments!, projects)
          : [];
      const page = pageOf(all, query, {
        keyOf: ({ project, cpu }) =>
          `${(2e6 - cpu.requested + cpu.used).toFixed(3)} ${project}`,
        textOf: ({ project }) => project,
      });
      return { ...page, configured: Boolean(prometheus) };
    },
  } satisfies Partial<Handlers>;
}
