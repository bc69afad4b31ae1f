import { isDatabaseConflictError } from '@backstage/backend-plugin-api';
import type { ObjectRef } from '@berth/kube';
import type { Knex } from 'knex';

/** Someone who is told, and what they may know. */
export interface Listener {
  /** The entity reference of a group or a user. */
  owner: string;
  /** The entity that they own, if they hear of it for that reason. */
  entityRef?: string;
  /** The title of the worst problem that they may see. */
  problem: string;
  link?: string;
}

/** One thing that has been degraded for long enough to tell its owners. */
export interface Incident {
  id: string;
  cluster: string;
  object: ObjectRef;
  /** As people call it, such as `Helm app`. */
  noun: string;
  /** Tells it from the thing's other incidents, where all replicas can know it. */
  openedAt?: number;
  news: 'degraded' | 'recovered';
  listeners: Listener[];
  /** The owners who have yet to get the news. */
  untold: string[];
  /** Until then, a replica is telling them. */
  claimedUntil?: number;
}

/** The open incidents. Of several replicas that try the same change, one succeeds. */
export interface Ledger {
  readonly isShared: boolean;
  of(cluster: string): Promise<Incident[]>;
  add(incident: Incident): Promise<void>;
  /** Without `after`, it removes the incident. */
  replace(before: Incident, after?: Incident): Promise<boolean>;
}

export function databaseLedger(db: Knex): Ledger {
  const rows = () => db('berth_incidents');
  const rowOf = (incident: Incident) => ({
    id: incident.id,
    cluster: incident.cluster,
    content: JSON.stringify(incident),
  });
  return {
    isShared: true,
    of: async cluster =>
      (await rows().where({ cluster })).map(row => JSON.parse(row.content)),
    async add(incident) {
      try {
        await rows().insert(rowOf(incident));
      } catch (error) {
        if (!isDatabaseConflictError(error)) throw error;
      }
    },
    async replace(before, after) {
      const row = rows().where(rowOf(before));
      return (await (after ? row.update(rowOf(after)) : row.delete())) > 0;
    },
  };
}

/** For an install without a database. Each replica then tells for itself, and again after a restart. */
export function memoryLedger(): Ledger {
  const incidents = new Map<string, Incident>();
  return {
    isShared: false,
    of: async cluster =>
      [...incidents.values()].filter(each => each.cluster === cluster),
    add: async incident => void incidents.set(incident.id, incident),
    replace: async ({ id }, after) =>
      after ? Boolean(incidents.set(id, after)) : incidents.delete(id),
  };
}
