import type { IEvent } from 'kubernetes-models/v1';
import type { Inventory } from '../objects/Inventory';
import type { Item } from '../objects/types';

export interface Finding {
  /** `broken` makes what it is part of degraded. With a `warning`, that still works. */
  level: 'broken' | 'warning';
  title: string;
  cause: string;
  nextStep: string;
  /** The cluster's own words. */
  evidence?: string;
  /** The log that is likely to say more. */
  log?: { container: string; previous: boolean };
  /** What Berth can do about it, to the first of the pods. */
  remedy?: 'deletePod';
  /** What the pods wait for, in their namespace. With a `key`, the object exists. */
  missing?: { kind: 'ConfigMap' | 'Secret'; name: string; key?: string };
}

/** One fault of one object. The pods of a workload that fail alike share one. */
export interface Diagnosis extends Finding {
  subject: Item;
  /** The first is the one that the words describe. Empty if the fault is not in pods. */
  pods: Item<'pods'>[];
}

export interface Facts {
  inventory: Inventory;
  /** By UID, newest first: the warnings, and all events of claims. */
  events: ReadonlyMap<string, IEvent[]>;
  /**
   * Whether the inventory holds every object of this kind, such as `Pod`, in its
   * namespaces. Only then is a missing one absent. `Event` is about `events`.
   */
  sees(kind: string): boolean;
  now: number;
}

/** What a rule says of a fault. */
export type Words = Pick<Finding, 'title' | 'cause' | 'nextStep'>;
