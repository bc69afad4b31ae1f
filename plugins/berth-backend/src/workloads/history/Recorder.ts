import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  describeRef,
  inTurn,
  KubeError,
  messageOf,
  NotServedError,
  type Live,
} from '@berth/kube';
import type { Cluster } from '../../platform/clusters';
import type { KindHistories } from '../../platform/clusters/contributions';
import type { Syncs } from '../../platform/editing/Syncs';
import { remembered } from '../../platform/remembered';
import type { Assessment } from '../health/Assessment';
import { Lookout, type LookoutServices } from '../health/Lookout';
import { Changes } from './Changes';
import { Configs } from './Configs';
import { Batch, type Journal } from './Journal';
import { recordConfig } from './recordConfig';
import { recordEvents } from './recordEvents';
import { recordHealth } from './recordHealth';
import { recordRevisions } from './recordRevisions';
import { recordSync } from './recordSync';
import { subjectKey } from './Row';
import { Track, type Head } from './Track';

export interface RecorderServices extends LookoutServices {
  histories: KindHistories;
  logger: LoggerService;
  syncs: Syncs;
}

interface Place {
  /** By subject. */
  tracks: Map<string, Track>;
  /** The last that was looked at. `null` if the namespace had none. */
  assessment?: Assessment | null;
  events: WeakSet<object>;
}

/** A kind that is not listed after this long is taken to be unreadable. */
const CATCH_UP_MS = 60_000;

/** Records one cluster, from the watches that health keeps. */
export class Recorder {
  /** By namespace. `undefined` unless this replica holds the journal. */
  private places?: Map<string, Place>;
  private behindSince?: number;
  private readonly changes = new Changes();
  private readonly configs: Configs;

  constructor(
    private readonly services: RecorderServices,
    private readonly cluster: Cluster,
    private readonly journal: Journal,
  ) {
    this.configs = new Configs(cluster);
  }

  /** Records what has changed since the last call. Throws if the database fails. */
  async record(): Promise<void> {
    const { cluster, changes, journal } = this;
    this.places ??= this.placesOf(await journal.take());
    const assessments = this.places && (await this.assess());
    if (!assessments) return;
    changes.follow(cluster.cache);

    const places = this.places!;
    const { watchedAt } = journal;
    // After a failure, the heads in memory are ahead of the stored ones.
    this.places = undefined;
    for (const namespace of new Set([
      ...places.keys(),
      ...assessments.keys(),
    ])) {
      const place = remembered(places, namespace, newPlace);
      const assessment = assessments.get(namespace) ?? null;
      if (!changes.stirred.delete(namespace) && assessment === place.assessment)
        continue;
      place.assessment = assessment;
      await journal.save(await this.lookAt(place, watchedAt));
      if (!assessment && place.tracks.size === 0) places.delete(namespace);
    }
    await journal.save(new Batch());
    changes.follow(cluster.cache);
    this.places = places;
  }

  private placesOf(heads?: Head[]): Map<string, Place> | undefined {
    if (!heads) return undefined;
    const places = new Map<string, Place>();
    for (const head of heads)
      remembered(places, head.object.namespace!, newPlace).tracks.set(
        subjectKey(this.cluster.name, head.object),
        new Track(head),
      );
    return places;
  }

  /** `undefined` while the cluster cannot be read whole. The cache logs why. */
  private async assess(): Promise<Map<string, Assessment> | undefined> {
    const { cluster, services } = this;
    const lookout = new Lookout(services, { cluster });
    const all = await lookout.assessAll().catch(error => {
      if (!(error instanceof KubeError)) throw error;
    });
    const now = performance.now();
    this.behindSince = lookout.isCatchingUp
      ? (this.behindSince ?? now)
      : undefined;
    return !all || (this.behindSince && now < this.behindSince + CATCH_UP_MS)
      ? undefined
      : new Map(all.map(each => [each.namespace, each]));
  }

  private async lookAt(place: Place, watchedAt: number): Promise<Batch> {
    const { cluster, changes, configs, services } = this;
    const { tracks, assessment, events } = place;
    const batch = new Batch();
    const unseen = new Map(tracks);
    for (const thing of assessment ? recordedIn(assessment) : []) {
      await inTurn();
      const object = thing.root.object as Live;
      const { type: objectType, object: ref } = thing.item;
      const { uid } = object.metadata;
      const subject = subjectKey(cluster.name, ref);
      unseen.delete(subject);
      if (tracks.get(subject)?.head.uid !== uid)
        tracks.set(
          subject,
          new Track({
            object: ref,
            objectType,
            uid,
            generation: -1,
            config: {},
          }),
        );
      const track = tracks.get(subject)!;
      const look = {
        ...{ cluster, object, thing, changes, configs, batch, watchedAt },
        facts: assessment!.facts,
        kind: services.histories[objectType],
        syncs: services.syncs,
      };
      try {
        await recordRevisions(track, look);
        await recordConfig(track, look);
        await recordEvents(track, look, events);
        await recordSync(track, look);
        recordHealth(track, look);
      } catch (error) {
        services.logger.warn(
          `Cannot record the history of ${describeRef(ref)}: ${messageOf(error)}`,
        );
      }
      if (track.sighted) changes.stirred.add(ref.namespace!);
    }
    for (const [subject, track] of unseen) {
      if (!(await this.isGone(track.head))) continue;
      const content = { summary: 'Deleted' };
      track.tell(batch, { type: 'deletion', at: Date.now(), content });
      batch.heads.set(subject, undefined);
      tracks.delete(subject);
    }
    return batch;
  }

  /** Health also loses sight of an object whose kind it cannot watch for a while. */
  private isGone({ object }: Head): Promise<boolean> {
    const { namespace, name } = object;
    return this.cluster.client
      .list(object, { namespace, fieldSelector: `metadata.name=${name}` })
      .then(
        ({ items }) => items.length === 0,
        error => error instanceof NotServedError,
      );
  }
}

function newPlace(): Place {
  return { tracks: new Map(), events: new WeakSet() };
}

/**
 * The things that have a history. The spec of a workload with an owner is that owner's work, and may
 * hold its secrets. Routings come last, so that an event goes to the app behind one.
 */
export function recordedIn(assessment: Assessment) {
  const { inventory } = assessment.facts;
  const { Routing = [], ...others } = Object.groupBy(
    assessment.things.filter(
      ({ root, item }) =>
        item.type !== 'Workload' ||
        (inventory.isWorkload(root) &&
          !root.object.metadata.ownerReferences?.length),
    ),
    ({ item }) => item.type,
  );
  return [...Object.values(others).flat(), ...Routing];
}
