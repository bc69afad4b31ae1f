import {
  groupOf,
  type Kind,
  type KubeObject,
  type ObjectRef,
} from '@berth/kube';
import type { GitSync } from '@berth/plugin-berth-common';

export const ARGO_APPLICATION = {
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Application',
};
export const FLUX_KUSTOMIZATION = {
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
};

type Named = Partial<
  Record<'group' | 'kind' | 'namespace' | 'name' | 'status' | 'message', string>
>;
type Revisions = { revision?: string; revisions?: string[] };

/** What Berth reads of an Argo CD Application or a Flux Kustomization. */
export interface Syncer extends KubeObject {
  spec?: {
    suspend?: boolean;
    source?: { repoURL?: string };
    sources?: { repoURL?: string }[];
    destination?: { namespace?: string };
  };
  status?: {
    conditions?: Partial<
      Record<'type' | 'status' | 'reason' | 'message', string>
    >[];
    resources?: Named[];
    sync?: Revisions & { status?: string };
    health?: { status?: string };
    operationState?: {
      phase?: string;
      message?: string;
      syncResult?: Revisions & { resources?: Named[] };
      operation?: { sync?: Revisions };
    };
    inventory?: { entries?: { id: string }[] };
    lastAppliedRevision?: string;
    lastAttemptedRevision?: string;
  };
}

/** `isAboutAll` says that the error is the whole sync's, and so may name other objects. */
export type SyncReport = GitSync & { isAboutAll?: boolean };

export const isSyncer = ({ apiVersion, kind }: Kind) =>
  [ARGO_APPLICATION, FLUX_KUSTOMIZATION].some(
    each => each.apiVersion === apiVersion && each.kind === kind,
  );

/** As in Flux's inventory. */
const idOfNamed = ({ namespace, name, group, kind }: Named) =>
  [namespace, name, group, kind].join('_');

export const syncIdOf = ({ apiVersion, ...ref }: ObjectRef) =>
  idOfNamed({ ...ref, group: groupOf(apiVersion) });

/** Of the objects that it counts as its own. */
export function syncIdsIn({ status }: Syncer): string[] {
  return [
    ...(status?.inventory?.entries ?? []).map(({ id }) => id),
    ...(status?.resources ?? []).map(idOfNamed),
  ];
}

/** A cluster-wide object counts as one in the namespace `''`. */
export function namespacesSyncedBy(syncer: Syncer): Set<string> {
  return new Set(syncIdsIn(syncer).map(id => id.split('_')[0]));
}

export const revisionIn = ({ revision, revisions }: Revisions = {}) =>
  revision || revisions?.join(', ');

/** Of one of its objects, or without `ref` of all. */
export function reportOf(syncer: Syncer, ref?: ObjectRef): SyncReport {
  return syncer.kind === FLUX_KUSTOMIZATION.kind
    ? fluxReport(syncer)
    : argoReport(syncer, ref);
}

function argoReport(
  { metadata: { name }, status = {} }: Syncer,
  ref?: ObjectRef,
): SyncReport {
  const {
    conditions = [],
    operationState: operation = {},
    resources,
    sync,
  } = status;
  const own = (among: Named[] = []) =>
    ref && among.find(each => idOfNamed(each) === syncIdOf(ref));
  const report = { tool: 'Argo CD', name, revision: revisionIn(sync) } as const;
  const compared = own(resources)?.status ?? sync?.status;
  const result = own(operation.syncResult?.resources);
  // The last operation stays in the status, also after a revert has made it moot.
  if (compared !== 'Synced' && result?.status === 'SyncFailed')
    return { ...report, state: 'failed', error: result.message };
  const fault = conditions.find(
    ({ type = '' }) =>
      type.endsWith('Error') && (type !== 'SyncError' || compared !== 'Synced'),
  );
  const hasFailed =
    compared !== 'Synced' && ['Failed', 'Error'].includes(operation.phase!);
  if (fault || hasFailed)
    return {
      ...report,
      state: 'failed',
      error: (fault ?? operation).message,
      isAboutAll: true,
    };
  if (compared === 'Synced') return { ...report, state: 'synced' };
  if (operation.phase === 'Running') return { ...report, state: 'syncing' };
  return {
    ...report,
    state: compared === 'OutOfSync' ? 'outOfSync' : 'unknown',
  };
}

function fluxReport({
  metadata: { name },
  spec,
  status = {},
}: Syncer): SyncReport {
  const report = {
    tool: 'Flux',
    name,
    revision: status.lastAppliedRevision,
  } as const;
  const ready = status.conditions?.find(({ type }) => type === 'Ready');
  if (spec?.suspend) return { ...report, state: 'suspended' };
  if (!ready) return { ...report, state: 'unknown' };
  if (ready.status === 'True') return { ...report, state: 'synced' };
  if (ready.status !== 'False' || ready.reason === 'DependencyNotReady')
    return { ...report, state: 'syncing' };
  return { ...report, state: 'failed', error: ready.message, isAboutAll: true };
}
