import { setTimeout as sleep } from 'node:timers/promises';
import type { Kind, ApiError, KubeClient, Live } from '@berth/kube';
import {
  KINDS,
  PAAS,
  PAAS_LABEL,
  PROTECTED_ANNOTATION,
  type Paas,
} from '@berth/manifests';
import { holderOf } from './checkAdoption';

const WRITE = { fieldManager: 'berth-adopt' };
/** The webhook's cache may take a moment to see the labels. */
const RETRIES = 8;
const RETRY_MS = 250;

/**
 * Writes in the one safe order. A Paas is refused a namespace that lacks its label,
 * and deletes one that has the label and is not in its spec, unless it is protected.
 */
export async function applyAdoption(
  client: KubeClient,
  paas: Paas,
  stored: Live<Paas> | undefined,
  namespaces: Live[],
): Promise<void> {
  const { name } = paas.metadata;
  const merge = (kind: Kind, of: string, body: object) =>
    client.patch({ ...kind, name: of }, { type: 'merge', body }, WRITE);
  const label = ({ metadata }: Live, value: string | null) =>
    merge(KINDS.namespace, metadata.name, {
      metadata: {
        ...(value && { resourceVersion: metadata.resourceVersion }),
        labels: { [PAAS_LABEL]: value },
      },
    });
  const write = async () => {
    if (!stored) return client.create(paas, WRITE);
    const { uid, generation } = stored.metadata;
    const body = [
      { op: 'test', path: '/metadata/uid', value: uid },
      { op: 'test', path: '/metadata/generation', value: generation },
      { op: 'replace', path: '/spec', value: paas.spec },
    ];
    return client.patch({ ...PAAS, name }, { type: 'json', body }, WRITE);
  };

  if (stored)
    await merge(PAAS, name, {
      metadata: { annotations: { [PROTECTED_ANNOTATION]: 'true' } },
    });
  const labelled: Live[] = [];
  try {
    for (const namespace of namespaces.filter(each => !holderOf(each)))
      labelled.push(await label(namespace, name));
    for (let attempt = 0; ; attempt++) {
      try {
        await write();
        return;
      } catch (error) {
        if (!isRefusal(error) || attempt === RETRIES) throw error;
        await sleep(RETRY_MS);
      }
    }
  } catch (error) {
    const { message } = error as Error;
    // With no answer, the Paas may have been written, and then needs the labels.
    if (!isRefusal(error))
      throw new Error(`${message}; nothing is lost, so run the command again`);
    for (const namespace of labelled) await label(namespace, null);
    throw new Error(
      `${message}; the namespaces are as they were${stored ? `, and the Paas keeps the annotation ${PROTECTED_ANNOTATION}` : ''}`,
    );
  }
}

function isRefusal(error: unknown): boolean {
  return ((error as ApiError).statusCode ?? 500) < 500;
}
