import { KubeError, refOf, type KubeObject } from '@berth/kube';
import { OBJECT_NAME } from '@berth/manifests';
import type { Cluster } from '../clusters';
import { ARGO_FIELD_MANAGERS, argoApplicationOf } from './gitOps';
import {
  ARGO_APPLICATION,
  FLUX_KUSTOMIZATION,
  revisionIn,
  syncIdOf,
  syncIdsIn,
  type Syncer,
} from './syncReports';

const TIMEOUT_MS = 2_000;

/**
 * The Git revision that Argo CD or Flux is applying, if `manager` is one of them. It is read
 * afresh, since the cache of the tool's status may lag behind that of the object.
 */
export async function gitRevisionOf(
  { client }: Cluster,
  object: KubeObject,
  manager: string,
): Promise<string | undefined> {
  const isFlux = manager === 'kustomize-controller';
  if (!isFlux && !ARGO_FIELD_MANAGERS.includes(manager)) return undefined;
  const source = isFlux
    ? object.metadata.labels?.['kustomize.toolkit.fluxcd.io/name']
    : argoApplicationOf(object.metadata);
  if (!source || !OBJECT_NAME.test(source)) return undefined;
  const { items } = await client
    .list<Syncer>(isFlux ? FLUX_KUSTOMIZATION : ARGO_APPLICATION, {
      fieldSelector: `metadata.name=${source}`,
      timeoutMs: TIMEOUT_MS,
    })
    .catch(error => {
      if (!(error instanceof KubeError)) throw error;
      return { items: [] };
    });
  const { status } =
    items.find(item => syncIdsIn(item).includes(syncIdOf(refOf(object)))) ?? {};
  const { syncResult, operation } = status?.operationState ?? {};
  return (
    status?.lastAttemptedRevision ?? revisionIn(syncResult ?? operation?.sync)
  );
}
