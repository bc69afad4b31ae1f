import { hash } from 'node:crypto';
import { groupOf, type Kind, type Live, type ObjectRef } from '@berth/kube';
import type { HistoryEntry } from '@berth/plugin-berth-common';

export type EntryType = HistoryEntry['type'];

/** What can be rolled back to. `values` is the data of a Helm app's own ConfigMap. */
export type Revision = { spec?: unknown; values?: Record<string, string> };

/** An entry, as it is written. */
export interface Row {
  id: string;
  type: EntryType;
  at: number;
  /** Names the write that it tells of, and so its author. */
  writeId?: string;
  count?: number;
  content: Omit<HistoryEntry, 'id' | 'type' | 'at'>;
  before?: object;
  after?: object;
}

/** A larger revision or ConfigMap gets an entry, and no diff. */
export const MAX_KEPT_BYTES = 128 * 1024;

export const digestOf = (...parts: unknown[]) =>
  hash('sha256', JSON.stringify(parts)).slice(0, 32);

export const kindKey = ({ apiVersion, kind }: Kind) =>
  `${kind}.${groupOf(apiVersion)}`;

/** Without a namespace, it holds the cluster's gaps. */
export const placeKey = (cluster: string, namespace = '') =>
  digestOf(cluster, namespace);

/** By name, so that what is deleted and made again has one history. */
export const subjectKey = (cluster: string, ref: ObjectRef) =>
  digestOf(cluster, kindKey(ref), ref.namespace, ref.name);

export const writeKey = (cluster: string, { metadata }: Live) =>
  digestOf(cluster, metadata.uid, metadata.resourceVersion);
