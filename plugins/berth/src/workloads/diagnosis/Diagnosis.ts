import type { IEvent } from 'kubernetes-models/v1';
import type { Inventory } from '../objects/Inventory';
import type { Item } from '../objects/types';

export interface Finding {
  level: 'broken' | 'warning';
  title: string;
  cause: string;
  nextStep: string;
  /** The cluster's own words. */
  evidence?: string;
  /** The log that is likely to say more. */
  log?: { container: string; previous: boolean };
}

/** One fault of one object. The pods of a workload that fail alike share one. */
export interface Diagnosis extends Finding {
  subject: Item;
  /** The first is the one that the words describe. Empty if the fault is not in pods. */
  pods: Item<'pods'>[];
}

export interface Facts {
  inventory: Inventory;
  /** By UID, newest first. Only some objects' events are known. */
  events: ReadonlyMap<string, IEvent[]>;
  /** `false` if pods may exist that could not be read. */
  podsKnown: boolean;
  now: number;
}
