import type { KubeObject, Live } from '../objects/types';

/** Whom a client impersonates. */
export interface Identity {
  user: string;
  uid?: string;
  groups?: string[];
  /** Further facts, which authorizers, webhooks and the audit log get. Keys are in lower case. */
  extra?: Record<string, string[]>;
}

/** A function is asked before each request. */
export type IdentitySource = Identity | (() => Promise<Identity>);

/** Decides whether a client may still write. */
export interface Fence {
  /** Throws once writes are no longer allowed. Called just before each one is sent. */
  check(): void;
  /** Aborts the writes that are under way. */
  signal: AbortSignal;
}

export interface CallOptions {
  /** Defaults to the client's, which defaults to 15 s. */
  timeoutMs?: number;
  signal?: AbortSignal;
  subresource?: string;
}

export interface WriteOptions extends CallOptions {
  fieldManager?: string;
  /** Runs validation and admission, and stores nothing. */
  dryRun?: boolean;
  /** Refuses fields that the schema lacks, which the server otherwise drops. */
  strict?: boolean;
}

export interface ApplyOptions extends WriteOptions {
  fieldManager: string;
  /** Takes over fields that another manager set to other values. */
  force?: boolean;
}

export type Patch =
  | { type: 'merge' | 'strategic'; body: object }
  | { type: 'json'; body: { op: string; path: string; value?: unknown }[] };

interface Selection {
  /** All namespaces if absent. Ignored for a cluster-scoped kind. */
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  /** The server then leaves out all of each object but its metadata. */
  metadataOnly?: boolean;
  signal?: AbortSignal;
}

export interface ListOptions extends Selection {
  pageSize?: number;
  timeoutMs?: number;
}

export interface WatchOptions extends Selection {
  resourceVersion: string;
  timeoutSeconds?: number;
  graceMs?: number;
  /** Called when the server has accepted the watch. */
  onOpen?: () => void;
}

export interface ObjectList<T extends KubeObject> {
  items: Live<T>[];
  resourceVersion: string;
}

/** The object of a `BOOKMARK` holds only a `resourceVersion`. */
export interface WatchEvent<T extends KubeObject> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: Live<T>;
}
