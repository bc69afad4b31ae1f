import { WATCHED, type ObjectType } from '@berth/health';
import { hasStatus, type Informer, type Kind, type Live } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { berthMay } from '../../platform/access/berthMay';
import { Recent } from '../../platform/caching/Recent';
import { within } from '../../platform/caching/within';
import type { Connection } from '../../platform/clusters';
import type { JudgedKind } from '../../platform/clusters/contributions';
import { EVENT, EVENT_SAMPLE, EVENT_SELECTORS } from './events';

/** One kind that health reads, and can. As a right, it is what a viewer needs for it. */
export interface Watch extends Kind {
  verb: 'list';
  /** Where its objects go in the facts. */
  place: ObjectType | 'events';
  judged?: JudgedKind;
  /** None if the credential may not list the kind. */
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

const RIGHTS_MS = 30_000;

const keyOf = ({ apiVersion, kind }: Kind) => `${apiVersion} ${kind}`;

/** The informers behind health in one scope, which last as long as `renew` is called. */
export class Watches {
  /** A new array whenever a kind comes or goes. */
  readable: Watch[] = [];
  /** A kind that the cluster does not serve is in neither list. */
  unreadable: (Watch & { isVital: boolean; error?: Error })[] = [];
  private readonly followed = new Map<Informer, () => void>();
  private readonly waitedFor = new WeakSet<Informer>();
  private readonly rights = new Recent<boolean>(RIGHTS_MS);

  constructor(private readonly options: WatchesOptions) {}

  async renew(judgedKinds: JudgedKind[]): Promise<void> {
    const all = await this.start(judgedKinds);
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

  private start(judgedKinds: JudgedKind[]): Promise<Watch[]> {
    const wanted: (Kind & Pick<Watch, 'place' | 'judged'>)[] = [
      ...WATCHED.map(kind => ({ ...kind, place: kind.type })),
      { ...KINDS.resourceQuota, place: 'resourcequotas' },
      { ...EVENT, place: 'events' },
      ...judgedKinds.map(judged => ({
        ...judged,
        place: 'customresources' as const,
        judged,
      })),
    ];
    return Promise.all(
      [...new Map(wanted.map(each => [keyOf(each), each])).values()].map(
        async ({ apiVersion, kind, place, judged }): Promise<Watch> => ({
          apiVersion,
          kind,
          verb: 'list',
          place,
          judged,
          informers:
            place === 'pods' || (await this.mayList({ apiVersion, kind }))
              ? this.informersOf(
                  { apiVersion, kind, labelSelector: judged?.labelSelector },
                  place,
                )
              : [],
        }),
      ),
    );
  }

  /** A watch that is refused would fail for ever, and raise the alerts about caches. */
  private mayList(kind: Kind): Promise<boolean> {
    const { connection, namespace, timeoutMs } = this.options;
    const right = { ...kind, verb: 'list', namespace };
    const ask = async () => (await berthMay(connection.client, right)) ?? true;
    return this.rights.get(keyOf(kind), () =>
      within(timeoutMs, 'The cluster', ask()).catch(() => true),
    );
  }

  private informersOf(
    kind: Kind & Pick<JudgedKind, 'labelSelector'>,
    place: Watch['place'],
  ): Informer[] {
    const {
      connection: { cache },
      namespace,
      idleMs,
    } = this.options;
    return place === 'events'
      ? EVENT_SELECTORS.map(fieldSelector =>
          cache.informer(
            { ...kind, namespace, fieldSelector },
            { idleMs, sample: EVENT_SAMPLE },
          ),
        )
      : [cache.informer({ ...kind, namespace }, { idleMs })];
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
  if (statuses.length === 0) return 'failing';
  if (statuses[0].state === 'absent') return 'absent';
  // An expired watch is mended by the next list.
  return statuses.every(
    ({ inSync, ageMs, error }) =>
      inSync || (ageMs !== undefined && hasStatus(error, 410)),
  )
    ? 'synced'
    : 'failing';
}
