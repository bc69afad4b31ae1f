import { LabelSelector, type Live } from '@berth/kube';
import {
  applicationLabels,
  describeFindings,
  doubtfulAmounts,
  isWorkload,
  KINDS,
  readDeployable,
  sumOf,
  typeOf,
  usageOf,
  type Amounts,
  type Deployable,
} from '@berth/manifests';
import type { DeployablePreview } from '@berth/plugin-berth-common';
import { judgeByGuardrails } from '../../platform/admission/guardrails';
import type { Cluster } from '../../platform/clusters';
import { renderContextOf } from '../renderContextOf';
import { freeQuota } from './freeQuota';
import { demandOf, quotaLines } from './quotaLines';

/** `after` is the reply to a dry run as the caller, which has shown that they may write there. */
export async function previewOf(
  cluster: Cluster,
  { before, after }: { before?: Live<Deployable>; after: Live<Deployable> },
): Promise<DeployablePreview> {
  const { findings } = readDeployable(after);
  if (findings.length > 0) {
    const warning = `Berth cannot tell what this becomes: ${describeFindings(findings)}`;
    return { objects: [], quota: [], warnings: [warning] };
  }
  const type = typeOf(after);
  const namespace = after.metadata.namespace!;
  const [context, { free, isPooled }, limitRanges] = await Promise.all([
    renderContextOf(cluster, after),
    freeQuota(cluster, namespace),
    cluster.cache.informer(KINDS.limitRange).synced(),
  ]);
  const { objects, warnings } = type.plan(after, context);
  const guarded = await judgeByGuardrails(cluster, after, before);
  const demand = demandOf(objects, limitRanges.list({ namespace }));
  const unmeasured =
    demand?.measured.filter(resource => !demand.pod[resource]) ?? [];
  const held =
    demand && before ? await heldBy(cluster, before, demand.claims) : {};
  return {
    objects,
    objectsBefore:
      before && readDeployable(before).findings.length === 0
        ? type.plan(before, context).objects
        : undefined,
    quota: demand ? quotaLines(demand, free, held) : [],
    warnings: [
      ...[
        ...(isWorkload(after) ? doubtfulAmounts(after.spec).unusual : []),
        ...guarded.warnings,
        ...warnings,
      ].map(warning => describeFindings([warning])),
      ...unmeasured.map(
        resource =>
          `The autoscaler cannot work until resources.requests.${resource} is set`,
      ),
      ...(demand && isPooled
        ? [
            'The namespace draws on a pool that other projects share, which is not counted here',
          ]
        : []),
    ],
  };
}

/** A job's next run may start beside the last, so only an Application gives anything back. */
async function heldBy(
  { cache }: Cluster,
  stored: Deployable,
  claimsOfPod: Amounts,
): Promise<Amounts> {
  if (stored.kind !== 'Application') return {};
  const pods = await cache.list(KINDS.pod, {
    namespace: stored.metadata.namespace,
    selector: LabelSelector.fromLabels(applicationLabels(stored)),
  });
  return sumOf([usageOf(pods), ...pods.map(() => claimsOfPod)]);
}
