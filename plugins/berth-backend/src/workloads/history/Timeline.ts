import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import type { KubeObject, ObjectRef } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type {
  HistoryEntry,
  HistoryOnset,
  HistoryPage,
  RouteTypes,
} from '@berth/plugin-berth-common';
import type { Caller } from '../../platform/access/Caller';
import type { Cluster } from '../../platform/clusters';
import { readNamespace } from '../../platform/readNamespace';
import { remembered } from '../../platform/remembered';
import type { FleetServices } from '../health/Fleet';
import { Lookout } from '../health/Lookout';
import type { Entries, Selection, Stored } from './Entries';
import { recordedIn } from './Recorder';
import { kindKey, placeKey, subjectKey, type EntryType } from './Row';

type Sight = Omit<Selection, 'of'>;

const CHANGES: EntryType[] = ['revision', 'configMap', 'secret', 'deletion'];
const STATES: EntryType[] = ['health', 'rollout'];
/** A rollout may take ten minutes to count as stalled. */
const CAUSE_MS = 15 * 60_000;
const MAX_REVISIONS = 200;

const only = <T extends Sight>(sight: T, types: EntryType[]): T => ({
  ...sight,
  types: sight.types.filter(type => types.includes(type)),
});

/** One cluster's history, as one caller may read it now. */
export class Timeline {
  private readonly lookout: Lookout;
  private readonly sights = new Map<string, Promise<Sight>>();

  static async open(
    services: FleetServices,
    entries: Entries,
    cluster: Cluster,
    caller: Caller,
  ): Promise<Timeline> {
    if (caller.isNobodyIn(cluster))
      throw new NotAllowedError(
        'A service token cannot read history; use the token of a user, or map the service to one in identity.services',
      );
    // Without access reviews, this is a read of the cluster at large.
    if (!cluster.switchedOn)
      await services.access.require(
        caller.credentials,
        kubernetesProxyPermission,
      );
    return new Timeline(services, entries, cluster, caller);
  }

  private constructor(
    private readonly services: FleetServices,
    private readonly entries: Entries,
    private readonly cluster: Cluster,
    private readonly caller: Caller,
  ) {
    this.lookout = new Lookout(services, { cluster, caller });
  }

  async page(query: RouteTypes<'queryHistory'>['body']): Promise<HistoryPage> {
    const { objects = [], project, before, limit = 25 } = query;
    const selections = [
      ...(project === undefined ? [] : await this.ofProject(project)),
      ...(await Promise.all(objects.map(ref => this.ofWhole(ref)))),
    ].map(each => (query.only ? only(each, [...CHANGES, 'promotion']) : each));
    const read = (selection: Selection) =>
      this.entries.latest(selection, limit + 1, before ? +before : undefined);
    const distinct = new Map(selections.map(s => [JSON.stringify(s.of), s]));
    const found = (await Promise.all([...distinct.values()].map(read))).flat();
    // A gap from before the first entry hides nothing.
    const first = found.reduce((min, { seq }) => Math.min(min, seq), Infinity);
    const of = { place: placeKey(this.cluster.name) };
    const gaps = await read({ of, kinds: [''], types: ['gap'], since: 0 });
    const all = [
      ...new Map(found.map(each => [each.seq, each])).values(),
      ...gaps.filter(({ seq }) => seq > first),
    ].sort((a, b) => b.seq - a.seq);
    return {
      recording: true,
      items: await this.marked(all.slice(0, limit)),
      next: all.length > limit ? `${all[limit - 1].seq}` : undefined,
    };
  }

  async revisions(ref: ObjectRef): Promise<HistoryEntry[]> {
    const selection = only(await this.ofWhole(ref), ['revision']);
    return this.marked(await this.entries.latest(selection, MAX_REVISIONS));
  }

  /** Of the thing that the object is a part of. */
  async onset(namespace: string, uid: string): Promise<HistoryOnset> {
    const whole = await this.around(
      namespace,
      ({ metadata }) => metadata.uid === uid,
    );
    if (!whole) return { recording: true };
    const selection = await this.ofObject(whole);
    const [began] = await this.entries.latest(only(selection, STATES), 1);
    if (began?.entry.state !== 'degraded') return { recording: true };
    const since = Math.max(
      selection.since,
      Date.parse(began.entry.at) - CAUSE_MS,
    );
    const [[cause], { latest, lastHealthy }] = await Promise.all([
      this.entries.latest({ ...only(selection, CHANGES), since }, 1, began.seq),
      this.entries.marksOf(began.subject, selection.since),
    ]);
    return {
      recording: true,
      since: began.entry.at,
      change: cause?.entry.changes?.[0],
      lastHealthy: lastHealthy === latest ? undefined : lastHealthy,
    };
  }

  /** `withValues` is whether the caller may read ConfigMaps there. */
  async change(id: string) {
    const found = /^[\w-]+$/.test(id) ? await this.entries.find(id) : undefined;
    const { object, type, at } = found?.entry ?? {};
    if (object && found?.subject === subjectKey(this.cluster.name, object)) {
      const { kinds, types, since } = await this.ofObject(object);
      if (
        kinds.includes(kindKey(object)) &&
        types.includes(type!) &&
        Date.parse(at!) >= since
      )
        return { ...found, object, withValues: types.includes('configMap') };
    }
    throw new NotFoundError(
      'There is no such entry that you may see; it may be past the time for which history is kept',
    );
  }

  private async marked(stored: Stored[]): Promise<HistoryEntry[]> {
    const marks = new Map<string, ReturnType<Entries['marksOf']>>();
    return Promise.all(
      stored.map(async ({ subject, entry }) => {
        if (entry.type !== 'revision') return entry;
        const { latest, lastHealthy } = await remembered(marks, subject, () =>
          this.entries.marksOf(subject, 0),
        );
        return {
          ...entry,
          isLatest: entry.id === latest,
          isLastHealthy: entry.id === lastHealthy,
        };
      }),
    );
  }

  private async ofProject(name: string): Promise<Selection[]> {
    const { cluster, caller, services } = this;
    const project = (await services.projectsIn(cluster, caller))?.named(name);
    if (!project)
      throw new NotFoundError(
        `There is no project ${JSON.stringify(name)} that you may see`,
      );
    return Promise.all(
      project.namespaces.map(async namespace => ({
        ...(await this.sightIn(namespace)),
        of: { place: placeKey(cluster.name, namespace) },
      })),
    );
  }

  private async ofWhole(ref: ObjectRef): Promise<Selection> {
    const whole = await this.around(
      ref.namespace,
      part => part.metadata.name === ref.name && kindKey(part) === kindKey(ref),
    );
    return this.ofObject(whole ?? ref);
  }

  private async ofObject(ref: ObjectRef): Promise<Selection> {
    const of = { subject: subjectKey(this.cluster.name, ref) };
    return { ...(await this.sightIn(ref.namespace)), of };
  }

  private async around(
    namespace: string | undefined,
    matches: (object: KubeObject) => boolean,
  ): Promise<ObjectRef | undefined> {
    if ((await this.sightIn(namespace)).kinds.length === 0) return undefined;
    const assessment = await this.lookout.assess(namespace!);
    const things = assessment ? recordedIn(assessment) : [];
    const thing =
      things.find(({ root }) => matches(root.object)) ??
      things.find(({ parts }) => [...parts].some(part => matches(part.object)));
    return thing?.item.object;
  }

  private async sightIn(name: string | undefined): Promise<Sight> {
    const namespace = readNamespace(name);
    return remembered(this.sights, namespace, () => this.review(namespace));
  }

  private async review(namespace: string): Promise<Sight> {
    const { cluster, caller, lookout } = this;
    const { selfService, namespaces } = cluster.settings;
    if (namespaces && !namespaces.includes(namespace))
      return { kinds: [], types: [], since: 0 };
    const mayList = (kind: typeof KINDS.configMap | typeof KINDS.secret) =>
      !cluster.switchedOn ||
      caller.may(cluster, { ...kind, verb: 'list', namespace });
    const [seen, configMap, secret, home] = await Promise.all([
      lookout.kindsIn(namespace),
      mayList(KINDS.configMap),
      cluster.switchedOn && mayList(KINDS.secret),
      selfService ? cluster.cache.find(KINDS.namespace, namespace) : undefined,
    ]);
    const kinds = seen.map(kindKey);
    const pods = kinds.includes('Pod.');
    const allowed: Record<EntryType, boolean> = {
      revision: true,
      deletion: true,
      sync: true,
      promotion: true,
      configMap,
      secret,
      health: pods,
      rollout: pods,
      event: kinds.includes('Event.'),
      gap: false,
    };
    return {
      kinds,
      types: (Object.keys(allowed) as EntryType[]).filter(is => allowed[is]),
      // An earlier namespace of this name may have been another team's.
      since: Date.parse(home?.metadata.creationTimestamp ?? '') || 0,
    };
  }
}
