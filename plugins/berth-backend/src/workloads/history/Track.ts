import { randomUUID } from 'node:crypto';
import type { Facts } from '@berth/health';
import type { Live, ObjectRef } from '@berth/kube';
import type { HealthItemType, HealthState } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import type { KindHistory } from '../../platform/clusters/contributions';
import type { Syncs } from '../../platform/editing/Syncs';
import type { Thing } from '../health/Assessment';
import type { Changes } from './Changes';
import type { Config, Configs } from './Configs';
import type { Batch } from './Journal';
import { subjectKey, type Revision, type Row } from './Row';

/** Where one object's history stands. It is stored, so that the next recorder tells only what is new. */
export interface Head {
  object: ObjectRef;
  objectType: HealthItemType;
  uid: string;
  generation: number;
  /** The version of the ConfigMap that holds its values. */
  valuesVersion?: string;
  revision?: {
    id: string;
    digest: string;
    content?: Revision;
    healthyAt?: number;
  };
  /** The version of each ConfigMap and Secret in use, by kind and name. */
  config: Record<string, string>;
  /** Changes whenever its workloads replace their pods. */
  podsVersion?: string;
  state?: HealthState;
  /** Stands for what Argo CD or Flux last said of it. */
  sync?: string;
  /** One that has no outcome yet, with the faults that were there before it. */
  rollout?: { at: number; oldFaults: string[] };
}

/** One look at one object. */
export interface Look {
  cluster: Cluster;
  object: Live;
  thing: Thing;
  facts: Facts;
  kind?: KindHistory;
  changes: Changes;
  configs: Configs;
  syncs: Syncs;
  batch: Batch;
  /** What came before this has been recorded. */
  watchedAt: number;
}

/** One object that is being recorded: its head, and what is only remembered. */
export class Track {
  /** A state that is recorded if it lasts. */
  sighted?: { state: HealthState; at: number };
  /** As of the last look. */
  faults: string[] = [];
  configs = new Map<string, Config>();

  constructor(readonly head: Head) {}

  /** Adds an entry, and gives its id. */
  tell(batch: Batch, row: Omit<Row, 'id'> & { id?: string }): string {
    const { object, objectType } = this.head;
    const { id = randomUUID(), content } = row;
    batch.rows.push({
      ...row,
      id,
      content: { ...content, object, objectType },
    });
    return id;
  }

  update({ batch, cluster }: Look, fields: Partial<Head>): void {
    const { head } = this;
    batch.heads.set(
      subjectKey(cluster.name, head.object),
      Object.assign(head, fields),
    );
  }
}
