import type { Live, WatchCache } from '@berth/kube';
import { differences, withDifferences, type Paas } from '@berth/manifests';
import { editablePaas } from '../routes/editablePaas';
import { namespacesOwned } from '../routes/namespacesLost';
import { changedTo, yamlToCommit, type Outcome } from './applyRequest';
import { hasChange, type StoredRequest } from './StoredRequest';

/**
 * Where a request that was handed over for Git stands, now that the Paas is
 * `stored`. While it waits, its YAML follows the project, so that committing it
 * undoes nothing that Git brought meanwhile.
 *
 * `later` are the project's newer requests that wait for Git too. Only 0.1.0 let them in.
 */
export async function followCommit(
  request: StoredRequest,
  stored: Live<Paas> | undefined,
  { cache, later }: { cache: WatchCache; later: StoredRequest[] },
): Promise<Outcome> {
  const { before, after, projectUid, basedOn, removes } = request;
  const arrived = {
    state: 'applied',
    reason: 'The cluster has the change',
  } as const;
  const isGone =
    !stored ||
    stored.metadata.deletionTimestamp ||
    stored.metadata.uid !== projectUid;
  if (!after) return isGone ? arrived : { state: 'commit' };

  const states = [stored, ...later.map(each => each.before)];
  if (states.some(state => hasChange(request, state)))
    return { ...arrived, projectUid: projectUid ?? stored?.metadata.uid };
  if (!before)
    return stored
      ? {
          state: 'conflict',
          reason: 'The cluster got another project of this name',
        }
      : { state: 'commit', yaml: request.yaml };
  if (isGone)
    return {
      state: 'conflict',
      reason: 'The project was deleted before the change reached the cluster',
    };
  const { paas, clashes } = withDifferences(
    editablePaas.manifestOf(stored),
    differences(before, after),
  );
  if (clashes.length > 0)
    return {
      state: 'conflict',
      reason: `The cluster got another change to ${clashes.map(({ path }) => path.join('.')).join(', ')} than the one that was approved`,
    };
  const lost = (await namespacesOwned(cache, stored)).filter(({ metadata }) =>
    removes.includes(metadata.name),
  );
  const wanted = editablePaas.versionOf(stored) === basedOn ? after : paas;
  return {
    state: 'commit',
    yaml: request.pullRequestId
      ? undefined
      : yamlToCommit(changedTo(stored, wanted, lost)),
  };
}
