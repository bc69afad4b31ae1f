import { groupOf, KubeError, type KubeObject } from '@berth/kube';
import { OBJECT_NAME } from '@berth/manifests';
import type { Cluster } from '../clusters';
import { ARGO_FIELD_MANAGERS, argoApplicationOf } from './gitOps';

interface Synced {
  revision?: string;
  revisions?: string[];
}

interface SyncStatus {
  resources?: Partial<
    Record<'group' | 'kind' | 'namespace' | 'name', string>
  >[];
  operationState?: { syncResult?: Synced; operation?: { sync?: Synced } };
  inventory?: { entries?: { id: string }[] };
  lastAttemptedRevision?: string;
}

const ARGO = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
const FLUX = {
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
};
const TIMEOUT_MS = 2_000;

/**
 * The Git revision that Argo CD or Flux is applying, if `manager` is one of them. Anyone can
 * put their marks on an object, so it counts only if the tool lists the object as its own.
 */
export async function gitRevisionOf(
  { client }: Cluster,
  { apiVersion, kind, metadata }: KubeObject,
  manager: string,
): Promise<string | undefined> {
  const isFlux = manager === 'kustomize-controller';
  if (!isFlux && !ARGO_FIELD_MANAGERS.includes(manager)) return undefined;
  const source = isFlux
    ? metadata.labels?.['kustomize.toolkit.fluxcd.io/name']
    : argoApplicationOf(metadata);
  if (!source || !OBJECT_NAME.test(source)) return undefined;
  const { items } = await client
    .list(isFlux ? FLUX : ARGO, {
      fieldSelector: `metadata.name=${source}`,
      timeoutMs: TIMEOUT_MS,
    })
    .catch(error => {
      if (!(error instanceof KubeError)) throw error;
      return { items: [] };
    });
  const id = [metadata.namespace, metadata.name, groupOf(apiVersion), kind];
  const status = items
    .map(item => (item.status ?? {}) as SyncStatus)
    .find(({ inventory, resources = [] }) =>
      [
        ...(inventory?.entries ?? []).map(entry => entry.id),
        ...resources.map(each =>
          [each.namespace, each.name, each.group, each.kind].join('_'),
        ),
      ].includes(id.join('_')),
    );
  const { syncResult, operation } = status?.operationState ?? {};
  const { revision, revisions } = syncResult ?? operation?.sync ?? {};
  return status?.lastAttemptedRevision ?? (revision || revisions?.join(', '));
}
