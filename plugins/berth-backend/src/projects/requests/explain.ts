import { PAAS } from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { readPaasConfig } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';
import { editablePaas } from '../routes/editablePaas';
import { namespacesLost } from '../routes/namespacesLost';
import { planRequested } from './checkPaas';
import { meaningOf } from './meaning/meaningOf';
import type { Explanation, Proposal, StoredRequest } from './StoredRequest';

/** What the proposal means in the cluster as it is now. */
export async function explain(
  proposal: Proposal,
  cluster: Cluster,
): Promise<Explanation> {
  const { cache } = cluster;
  const { projectUid, after } = proposal;
  const config = await readPaasConfig(cache);
  return {
    changes: meaningOf(proposal, config, await readTenancy(cache)),
    warnings: after
      ? (await planRequested(after, cluster, projectUid)).warnings
      : [],
  };
}

/**
 * Roles and nested namespaces can change while a request waits, so an approver
 * reads what it means now. A decided request keeps what it meant then, which
 * 0.1.0 did not store. A request opens even while its cluster does not answer.
 */
export async function explanationOf(
  request: StoredRequest,
  cluster: Cluster,
): Promise<Explanation> {
  const { state, changes, warnings } = request;
  const isAsked =
    (state === 'pending' || !changes?.length) &&
    cluster.cache.informer(PAAS).status().inSync;
  const late =
    isAsked && state === 'pending'
      ? await unconfirmedLosses(request, cluster).catch(() => [])
      : [];
  const now = isAsked
    ? await explain(
        { ...request, removes: [...request.removes, ...late] },
        cluster,
      ).catch(() => undefined)
    : undefined;
  return {
    changes: now?.changes ?? changes ?? [],
    warnings: [
      ...late.map(name => ({
        field: '',
        message: `The namespace ${name} was made after the request was sent, and would be deleted too. Until the requester confirms that, approval ends in a conflict`,
      })),
      ...(warnings ?? now?.warnings ?? []),
    ],
  };
}

async function unconfirmedLosses(
  { project, basedOn, after, removes }: StoredRequest,
  { cache }: Cluster,
): Promise<string[]> {
  const stored = cache.informer(PAAS).get(project);
  if (!stored || editablePaas.versionOf(stored) !== basedOn) return [];
  return (await namespacesLost(cache, stored, after))
    .map(({ metadata }) => metadata.name)
    .filter(name => !removes.includes(name));
}
