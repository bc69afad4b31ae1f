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
import type { Cluster } from '../../clusters';
import { managerOf } from '../../gitOps';
import { readPaasConfig } from '../../readPaasConfig';
import {
  asCommitted,
  REQUEST_ANNOTATION,
  versionOf,
  withManifest,
} from '../manifestOf';
import { namespacesLost } from '../namespacesLost';
import { checkPaas } from './checkPaas';
import type { StoredRequest } from './StoredRequest';

export interface Outcome {
  state: 'applied' | 'commit' | 'conflict' | 'failed';
  reason?: string;
  projectUid?: string;
  yaml?: string;
}

const WRITE = { fieldManager: 'berth-portal', strict: true };
/** The controller writes status and finalizers, which is no reason to give up. */
const ATTEMPTS = 5;
const REFUSALS = [400, 403, 413, 422];
/** Tells a later attempt that the protection is to be put back if the deletion is refused. */
const LIFTED = 'lifted-for-deletion';

/**
 * Carries out an approved request with Berth's own identity. It is safe to run
 * again, and twice at once. It throws if the outcome is not known yet.
 */
export async function applyRequest(
  request: StoredRequest,
  cluster: Cluster,
): Promise<Outcome> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await applyOnce(request, cluster);
    } catch (error) {
      if (hasStatus(error, ...REFUSALS))
        return { state: 'failed', reason: error.message };
      if (!hasStatus(error, 404, 409) || attempt === ATTEMPTS) throw error;
    }
  }
}

async function applyOnce(
  request: StoredRequest,
  cluster: Cluster,
): Promise<Outcome> {
  const { project: name, after } = request;
  const { client, cache } = cluster;
  const mark = `${request.id}/${request.revision}`;
  const stored = await client.find<Paas>({ ...PAAS, name });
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
  if (!after) {
    if (manager)
      return {
        state: 'commit',
        reason: `${manager} manages the project, so its file must be removed from Git${isProtected(stored!) ? `, after a commit that removes the annotation ${PROTECTED_ANNOTATION}` : ''}`,
      };
    await remove(stored!, cluster);
    return { state: 'applied' };
  }

  const config = await readPaasConfig(cache);
  const findings = await checkPaas(after, { cluster, config, uid: projectUid });
  if (findings.length > 0) {
    // They may be about what a second run of this request has just made.
    const now = await client.find({ ...PAAS, name });
    return now?.metadata.uid === projectUid
      ? { state: 'failed', reason: describeFindings(findings) }
      : applyOnce(request, cluster);
  }
  const wanted = annotated(stored ? withManifest(stored, after) : after, {
    [REQUEST_ANNOTATION]: mark,
    [RELEASED_ANNOTATION]:
      lost.map(({ metadata }) => metadata.uid).join(',') || undefined,
    ...(!stored && { [PROTECTED_ANNOTATION]: 'true' }),
  });
  if (manager)
    return {
      state: 'commit',
      reason: `${manager} manages the project, so the change must be committed to Git`,
      // Kubernetes reads YAML 1.1, in which a bare "no" is not text.
      yaml: stringify(asCommitted(wanted), { version: '1.1', lineWidth: 0 }),
    };
  const written = stored
    ? await client.update(wanted as Live<Paas>, WRITE)
    : await client.create(wanted, WRITE);
  cache.record(written);
  return { state: 'applied', projectUid: written.metadata.uid };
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
  if (versionOf(stored) !== basedOn)
    return 'The project was changed after the request was sent';
  const unconfirmed = lost.find(
    ({ metadata }) => !removes.includes(metadata.name),
  );
  return (
    unconfirmed &&
    `The namespace ${unconfirmed.metadata.name} was made after the request was sent, and would be deleted too`
  );
}

async function remove(stored: Live<Paas>, { client }: Cluster): Promise<void> {
  const ref = { ...PAAS, name: stored.metadata.name };
  const protection = stored.metadata.annotations?.[PROTECTED_ANNOTATION];
  const wasProtected = protection === 'true' || protection === LIFTED;
  const protect = (value: string, metadata: object) => {
    const annotations = { [PROTECTED_ANNOTATION]: value };
    const body = { metadata: { ...metadata, annotations } };
    return client.patch(ref, { type: 'merge', body });
  };
  const { uid, resourceVersion } = (
    wasProtected
      ? await protect(LIFTED, {
          resourceVersion: stored.metadata.resourceVersion,
        })
      : stored
  ).metadata;
  try {
    await client.delete(ref, { uid, resourceVersion });
  } catch (error) {
    if (wasProtected && hasStatus(error, ...REFUSALS))
      await protect('true', { uid });
    throw error;
  }
}

/** A key whose value is `undefined` is removed. */
function annotated<T extends Paas>(
  paas: T,
  changes: Record<string, string | undefined>,
): T {
  const annotations = Object.fromEntries(
    Object.entries({ ...paas.metadata.annotations, ...changes }).filter(
      ([, value]) => value !== undefined,
    ),
  );
  return { ...paas, metadata: { ...paas.metadata, annotations } };
}
