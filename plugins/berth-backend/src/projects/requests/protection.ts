import type { KubeClient, Live } from '@berth/kube';
import { PAAS, PROTECTED_ANNOTATION, type Paas } from '@berth/manifests';

/** Tells whoever finds it that the protection is to be put back. */
const LIFTED = 'lifted-for-deletion';

export function isLifted({ metadata }: Paas): boolean {
  return (
    metadata.annotations?.[PROTECTED_ANNOTATION] === LIFTED &&
    !metadata.deletionTimestamp
  );
}

/** Deletes exactly this state of the Paas. If that fails, call `restoreProtection`. */
export async function deleteDespiteProtection(
  stored: Live<Paas>,
  client: KubeClient,
): Promise<void> {
  const { name, annotations, resourceVersion: read } = stored.metadata;
  const { uid, resourceVersion } = (
    annotations?.[PROTECTED_ANNOTATION] === 'true'
      ? await protect(LIFTED, { name, resourceVersion: read }, client)
      : stored
  ).metadata;
  await client.delete({ ...PAAS, name }, { uid, resourceVersion });
}

/** So that Argo CD or Flux can prune a project whose file is gone. */
export async function liftProtection(
  { metadata }: Live<Paas>,
  client: KubeClient,
): Promise<void> {
  const { name, uid, annotations } = metadata;
  if (annotations?.[PROTECTED_ANNOTATION] === 'true')
    await protect(LIFTED, { name, uid }, client);
}

/** Protects the Paas again, if a deletion lifted that and it is still there. */
export async function restoreProtection(
  name: string,
  client: KubeClient,
): Promise<void> {
  const stored = await client.find({ ...PAAS, name });
  if (stored && isLifted(stored))
    await protect('true', { name, uid: stored.metadata.uid }, client);
}

function protect(
  value: string,
  metadata: { name: string; uid?: string; resourceVersion?: string },
  client: KubeClient,
) {
  const annotations = { [PROTECTED_ANNOTATION]: value };
  return client.patch(
    { ...PAAS, name: metadata.name },
    { type: 'merge', body: { metadata: { ...metadata, annotations } } },
  );
}
