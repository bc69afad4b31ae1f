import { LabelSelector } from '@berth/kube';
import {
  applicationLabels,
  describeFindings,
  doubtfulAmounts,
  isWorkload,
  KINDS,
  missingConfig,
  plainCredentials,
  sumOf,
  typeOf,
  usageOf,
  type Amounts,
  type Deployable,
  type Warning,
} from '@berth/manifests';
import type { DeployablePreview } from '@berth/plugin-berth-common';
import { ifForbidden } from '../../platform/access/ifForbidden';
import { judgeByGuardrails } from '../../platform/admission/guardrails';
import type { Cluster } from '../../platform/clusters';
import type { Visit } from '../../platform/http/Visit';
import { remembered } from '../../platform/remembered';
import type { Written } from './DeployableWriter';
import { planOf } from './foresee';
import { freeQuota } from './freeQuota';
import { demandOf, quotaLines } from './quotaLines';

const MAX_LOOKUPS = 50;

export async function previewOf(
  { cluster }: Visit,
  { before, after, outlook: { context, plan, obstacles } }: Written,
  missing: Warning[],
): Promise<DeployablePreview> {
  if (!plan) {
    const warning = `Berth cannot tell what this becomes: ${describeFindings(obstacles)}`;
    return { objects: [], quota: [], warnings: [warning] };
  }
  const namespace = after.metadata.namespace!;
  const [{ free, isPooled }, limitRanges] = await Promise.all([
    freeQuota(cluster, namespace),
    cluster.cache.informer(KINDS.limitRange).synced(),
  ]);
  const { objects, warnings } = plan;
  const guarded = await judgeByGuardrails(cluster, after, before);
  const demand = demandOf(objects, limitRanges.list({ namespace }));
  const unmeasured =
    demand?.measured.filter(resource => !demand.pod[resource]) ?? [];
  const held =
    demand && before ? await heldBy(cluster, before, demand.claims) : {};
  return {
    objects,
    objectsBefore: before && planOf(before, context)?.objects,
    quota: demand ? quotaLines(demand, free, held) : [],
    warnings: [
      ...[
        ...(isWorkload(after) ? doubtfulAmounts(after.spec).unusual : []),
        ...(isWorkload(after) ? plainCredentials(after.spec) : []),
        ...missing,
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

/** Read as the caller. What they may not read gets no warning. */
export async function missingConfigOf(
  resource: Deployable,
  { client }: Visit,
  writesSecret?: string,
) {
  const { namespace } = resource.metadata;
  const found = new Map<string, Promise<object | undefined | 'hidden'>>();
  const references = typeOf(resource).uses?.(resource.spec) ?? [];
  const warnings = await Promise.all(
    references.slice(0, MAX_LOOKUPS).map(async reference => {
      const { kind, name } = reference;
      if (kind === 'Secret' && name === writesSecret) return [];
      const object = await remembered(found, `${kind} ${name}`, () =>
        client
          .find({ apiVersion: 'v1', kind, namespace, name })
          .catch(ifForbidden('hidden' as const)),
      );
      return object === 'hidden' ? [] : missingConfig(reference, object);
    }),
  );
  return warnings.flat();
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
