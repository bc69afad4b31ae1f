import {
  controllerOf,
  hasStatus,
  type Kind,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';
import type { NamespaceContents } from '@berth/plugin-berth-common';

type Claim = KubeObject & {
  spec?: { resources?: { requests?: { storage?: string } } };
};

const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };
const WORKLOADS = [
  { apiVersion: 'apps/v1', kind: 'Deployment' },
  { apiVersion: 'apps/v1', kind: 'StatefulSet' },
  { apiVersion: 'apps/v1', kind: 'DaemonSet' },
  { apiVersion: 'batch/v1', kind: 'CronJob' },
  { apiVersion: 'batch/v1', kind: 'Job' },
  { apiVersion: 'v1', kind: 'Pod' },
];
/** What these make is not listed beside them. */
const MAKERS = ['ReplicaSet', ...WORKLOADS.map(({ kind }) => kind)];

/** What deleting the namespace would take with it, read live with the rights of `client`. */
export async function contentsOf(
  client: KubeClient,
  name: string,
): Promise<NamespaceContents> {
  const unknown: string[] = [];
  const list = async <T extends KubeObject>(kind: Kind) => {
    try {
      return (await client.list<T>(kind, { namespace: name })).items;
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      unknown.push(kind.kind);
      return [];
    }
  };
  const [claims, ...found] = await Promise.all([
    list<Claim>(CLAIM),
    ...WORKLOADS.map(kind => list(kind)),
  ]);
  return {
    name,
    workloads: found
      .flat()
      .filter(object => !MAKERS.includes(controllerOf(object)?.kind ?? ''))
      .map(({ kind, metadata }) => ({ kind, name: metadata.name })),
    volumes: claims.map(({ metadata, spec }) => ({
      name: metadata.name,
      size: spec?.resources?.requests?.storage,
    })),
    unknown: unknown.sort(),
  };
}
