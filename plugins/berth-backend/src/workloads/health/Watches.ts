import type { BasicPermission } from '@backstage/plugin-permission-common';
import { WATCHED, type ObjectType } from '@berth/health';
import { hasStatus, type Informer, type Kind, type Live } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { Connection } from '../../platform/clusters';
import type { JudgedKind } from '../../platform/clusters/contributions';
import { EVENT, EVENT_SAMPLE, EVENT_SELECTORS } from './events';

/** One kind that health reads, and can. As a right, it is what a viewer needs for it. */
export interface Watch extends Kind {
  verb: 'list';
  /** Where its objects go in the facts. */
  place: ObjectType | 'events';
  permission?: BasicPermission;
  judged?: JudgedKind;
  informers: Informer[];
}

export interface WatchesOptions {
  connection: Connection;
  /** All, if absent. */
  namespace?: string;
  idleMs: number;
  timeoutMs: number;
  onChange(object: Live): void;
}

const keyOf = ({ apiVersion, kind }: Kind) => `${apiVersion} ${kind}`;

/** The informers behind health in one scope, which last as long as `renew` is called. */
export class Watches {
  /** A new array whenever a kind comes or goes. */
  readable: Watch[] = [];
  /** A kind that the cluster does not serve is in neither list. */
  unreadable: (Watch & { isVital: boolean; error?: Error })[] = [];
  private readonly followed = new Map<Informer, () => void>();
  private readonly waitedFor = new WeakSet<Informer>();

  constructor(private readonly options: WatchesOptions) {}

  async renew(judgedKinds: JudgedKind[]): Promise<void> {
    const all = this.start(judgedKinds);
    const fresh = all
      .flatMap(({ informers }) => informers)
      .filter(informer => !this.waitedFor.has(informer));
    await Promise.all(fresh.map(each => each.settled(this.options.timeoutMs)));
    for (const informer of fresh) this.waitedFor.add(informer);

    const { synced = [], failing = [] } = Object.groupBy(all, standingOf);
    this.unreadable = failing.map(watch => ({
      ...watch,
      isVital: Boolean(watch.judged) || isWorkloadPart(watch),
      error: watch.informers.map(each => each.status().error).find(Boolean),
    }));
    const informers = synced.flatMap(watch => watch.informers);
    const isSame =
      informers.length === this.followed.size &&
      informers.every(informer => this.followed.has(informer)) &&
      synced.every(
        (watch, at) => watch.judged?.type === this.readable[at].judged?.type,
      );
    if (isSame) return;
    this.readable = synced;
    this.follow(informers);
  }

  private start(judgedKinds: JudgedKind[]): Watch[] {
    const { connection, namespace, idleMs } = this.options;
    const watchOf = ({ apiVersion, kind }: Kind, place: ObjectType): Watch => ({
      apiVersion,
      kind,
      verb: 'list',
      place,
      informers: [
        connection.cache.informer({ apiVersion, kind, namespace }, { idleMs }),
      ],
    });
    const events = EVENT_SELECTORS.map(fieldSelector =>
      connection.cache.informer(
        { ...EVENT, namespace, fieldSelector },
        { idleMs, sample: EVENT_SAMPLE },
      ),
    );
    const watches: Watch[] = [
      ...WATCHED.map(kind => watchOf(kind, kind.type)),
      watchOf(KINDS.resourceQuota, 'resourcequotas'),
      { ...EVENT, verb: 'list', place: 'events', informers: events },
      ...judgedKinds.map(judged => ({
        ...watchOf(judged, 'customresources'),
        permission: judged.permission,
        judged,
      })),
    ];
    return [...new Map(watches.map(each => [keyOf(each), each])).values()];
  }

  private follow(informers: Informer[]): void {
    const { onChange } = this.options;
    for (const unsubscribe of this.followed.values()) unsubscribe();
    this.followed.clear();
    for (const informer of informers) {
      informer.list().forEach(onChange);
      this.followed.set(
        informer,
        informer.onChange(({ before, after }) => onChange((after ?? before)!)),
      );
    }
  }
}

/** The rest only adds detail, and many installs do not let Berth read it. */
function isWorkloadPart({ place }: Watch): boolean {
  return ![
    'events',
    'customresources',
    'persistentvolumeclaims',
    'resourcequotas',
  ].includes(place);
}

function standingOf({ informers }: Watch): 'synced' | 'absent' | 'failing' {
  const statuses = informers.map(informer => informer.status());
  if (statuses[0].state === 'absent') return 'absent';
  // An expired watch is mended by the next list.
  return statuses.every(
    ({ inSync, ageMs, error }) =>
      inSync || (ageMs !== undefined && hasStatus(error, 410)),
  )
    ? 'synced'
    : 'failing';
}
