import { ConflictError } from '@backstage/errors';
import { hasStatus, type Live } from '@berth/kube';
import {
  describeFindings,
  isProtected,
  PAAS,
  PROTECTED_ANNOTATION,
  RELEASED_ANNOTATION,
  type Paas,
} from '@berth/manifests';
import { stringify } from 'yaml';
import type { Cluster } from '../../platform/clusters';
import type { ApprovedPullRequests } from '../../platform/clusters/contributions';
import { HandoverError } from '../../platform/editing/HandoverError';
import { managerOf } from '../../platform/editing/gitOps';
import { withRetries, Writer } from '../../platform/editing/Writer';
import {
  committedPaas,
  editablePaas,
  REQUEST_ANNOTATION,
} from '../routes/editablePaas';
import { namespacesLost } from '../routes/namespacesLost';
import { checkPaas } from './checkPaas';
import {
  deleteDespiteProtection,
  isLifted,
  restoreProtection,
} from './protection';
import type { StoredRequest } from './StoredRequest';

export interface Outcome {
  state: 'applied' | 'commit' | 'conflict' | 'failed' | 'withdrawn';
  reason?: string;
  projectUid?: string;
  yaml?: string;
  pullRequestId?: string;
}

const REFUSALS = [400, 403, 413, 422];

/**
 * Carries out an approved request with Berth's own identity. It is safe to run
 * again, and twice at once. It throws if the outcome is not known yet.
 */
export async function applyRequest(
  request: StoredRequest,
  cluster: Cluster,
  pullRequests: ApprovedPullRequests,
): Promise<Outcome> {
  let outcome: Outcome | undefined;
  try {
    outcome = await withRetries(() =>
      applyOnce(request, cluster, pullRequests),
    ).catch(error => {
      if (!hasStatus(error, ...REFUSALS)) throw error;
      return { state: 'failed', reason: error.message } as const;
    });
    return outcome;
  } finally {
    // If this throws, the request stays approved, and is tried again.
    if (request.action === 'delete' && outcome?.state !== 'applied')
      await restoreProtection(request.project, cluster.client);
  }
}

async function applyOnce(
  request: StoredRequest,
  cluster: Cluster,
  pullRequests: ApprovedPullRequests,
): Promise<Outcome> {
  const { project: name, after } = request;
  const { client, cache } = cluster;
  const mark = `${request.id}/${request.revision}`;
  const stored = await client.find({ ...PAAS, name });
  const projectUid = stored?.metadata.uid;
  const isGone =
    !stored ||
    projectUid !== request.projectUid ||
    stored.metadata.deletionTimestamp;
  if (
    after ? stored?.metadata.annotations?.[REQUEST_ANNOTATION] === mark : isGone
  )
    return { state: 'applied', ...(after && { projectUid }) };

  const lost = stored ? await namespacesLost(cache, stored, after) : [];
  const reason = conflictOf(request, stored, lost);
  if (reason) return { state: 'conflict', reason };
  const manager = stored && managerOf(stored);
  const propose = (wanted?: Paas) =>
    throughGit(request, { stored, wanted }, cluster, pullRequests);
  if (!after) {
    if (cluster.settings.projects?.git) return propose();
    if (manager)
      return {
        state: 'commit',
        reason: `${manager} manages the project, so its file must be removed from Git${isProtected(stored!) || isLifted(stored!) ? `, after a commit that removes the annotation ${PROTECTED_ANNOTATION}` : ''}`,
      };
    await deleteDespiteProtection(stored!, client);
    return { state: 'applied' };
  }

  const findings = await checkPaas(after, cluster, projectUid);
  if (findings.length > 0) {
    // They may be about what a second run of this request has just made.
    const now = await client.find({ ...PAAS, name });
    return now?.metadata.uid === projectUid
      ? { state: 'failed', reason: describeFindings(findings) }
      : applyOnce(request, cluster, pullRequests);
  }
  const wanted = annotated(
    stored
      ? changedTo(stored, after, lost)
      : annotated(after, { [PROTECTED_ANNOTATION]: 'true' }),
    { [REQUEST_ANNOTATION]: mark },
  );
  if (cluster.settings.projects?.git) return propose(wanted);
  if (manager)
    return {
      state: 'commit',
      reason: `${manager} manages the project, so the change must be committed to Git`,
      yaml: yamlToCommit(wanted),
    };
  const writer = Writer.asBerth(cluster);
  const written = stored
    ? await writer.update(wanted as Live<Paas>)
    : await writer.create(wanted);
  return { state: 'applied', projectUid: written.metadata.uid };
}

/** What Berth cannot change in Git itself is handed over, as where it has no repository. */
async function throughGit(
  { requester, history, changes = [] }: StoredRequest,
  { stored, wanted }: { stored?: Paas; wanted?: Paas },
  cluster: Cluster,
  pullRequests: ApprovedPullRequests,
): Promise<Outcome> {
  const [before, after] = [stored, wanted].map(
    paas => paas && committedPaas.manifestOf(paas),
  );
  const by = `${requester}, approved by ${history.at(-1)?.by ?? 'the policy'}`;
  const effects = changes.map(({ text }) => text);
  try {
    const { id } = await pullRequests.open(cluster, {
      before,
      after,
      by,
      effects,
    });
    return {
      state: 'commit',
      reason: 'A pull request has the change',
      pullRequestId: id,
    };
  } catch (error) {
    if (!(error instanceof HandoverError || error instanceof ConflictError))
      throw error;
    const reason =
      error instanceof HandoverError ? error.reason : error.message;
    return { state: 'commit', reason, yaml: wanted && yamlToCommit(wanted) };
  }
}

function conflictOf(
  { action, project, basedOn, removes }: StoredRequest,
  stored: Live<Paas> | undefined,
  lost: Live[],
): string | undefined {
  if (action === 'create')
    return stored && `Someone else has made a project ${project} meanwhile`;
  if (!stored || stored.metadata.deletionTimestamp)
    return 'The project was deleted after the request was sent';
  if (editablePaas.versionOf(stored) !== basedOn)
    return 'The project was changed after the request was sent';
  const unconfirmed = lost.find(
    ({ metadata }) => !removes.includes(metadata.name),
  );
  return (
    unconfirmed &&
    `The namespace ${unconfirmed.metadata.name} was made after the request was sent, and would be deleted too`
  );
}

/** The stored Paas as `manifest` says, and allowed to lose the namespaces `lost`. */
export function changedTo(
  stored: Live<Paas>,
  manifest: Paas,
  lost: Live[],
): Paas {
  return editablePaas.withManifest(stored, manifest, {
    [RELEASED_ANNOTATION]:
      lost.map(({ metadata }) => metadata.uid).join(',') || undefined,
    ...(isLifted(stored) && { [PROTECTED_ANNOTATION]: 'true' }),
  });
}

export function yamlToCommit(paas: Paas): string {
  // Kubernetes reads YAML 1.1, in which a bare "no" is not text.
  return stringify(committedPaas.manifestOf(paas), {
    version: '1.1',
    lineWidth: 0,
  });
}

function annotated(paas: Paas, added: Record<string, string>): Paas {
  const annotations = { ...paas.metadata.annotations, ...added };
  return { ...paas, metadata: { ...paas.metadata, annotations } };
}
