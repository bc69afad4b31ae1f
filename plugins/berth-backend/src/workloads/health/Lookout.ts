import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { Item } from '@berth/health';
import { hasStatus, messageOf, NotServedError, type Kind } from '@berth/kube';
import { APPLICATION, KINDS } from '@berth/manifests';
import type { Access } from '../../platform/access/Access';
import type { Caller } from '../../platform/access/Caller';
import type { Cluster, Connection } from '../../platform/clusters';
import type { SubjectRef } from '../searchOf';
import type { Assessment } from './Assessment';
import type { Sight, Survey } from './Survey';
import type { Surveys } from './Surveys';
import type { Watch } from './Watches';

export interface LookoutServices {
  access: Access;
  surveys: Surveys;
}

export interface LookoutOptions {
  cluster: Cluster;
  /** Berth's own by default. */
  connection?: Connection;
  /** Without one, it sees all that Berth does. */
  caller?: Caller;
  /** The caller has been shown an entity's objects, and asks about those alone. */
  throughEntity?: boolean;
}

const LIST_PODS = { ...KINDS.pod, verb: 'list' };
const LIST_APPLICATIONS = { ...APPLICATION, verb: 'list' };

/**
 * One caller's view of one cluster. The rules are given only the kinds that the caller
 * may list in a namespace, so no finding or count can tell of any other.
 */
export class Lookout {
  /** A sentence for each part that Berth could not read. */
  readonly unread = new Set<string>();
  /** Whether a kind that Berth may read was not in sync, so that the answer may soon be another. */
  isCatchingUp = false;
  private readonly connection: Connection;

  constructor(
    private readonly services: LookoutServices,
    private readonly options: LookoutOptions,
  ) {
    this.connection = options.connection ?? options.cluster.own;
  }

  /** Of every `wanted` namespace in which the caller may read, in the order of their names. */
  async assessAll(
    wanted?: (namespace: string) => boolean,
  ): Promise<Assessment[]> {
    const { cluster } = this.options;
    const whole = await this.whole();
    const known =
      whole?.namespaces ?? [...new Set(cluster.settings.namespaces)].sort();
    if (!whole && known.length === 0)
      this.unread.add(
        `Berth may not list the pods of all namespaces; an administrator can name those that it may in berth.clusters.${cluster.name}.namespaces`,
      );
    const mine = await this.ownNamespaces(
      known,
      whole && (name => whole.holds(name)),
    );
    if (whole && !mine && !wanted)
      return whole.assessAll(await this.sightIn(whole));
    const readable = mine ?? known;
    return this.assessEach(
      wanted ? readable.filter(wanted) : readable,
      whole,
      !mine,
    );
  }

  /** By name, without those in which the caller may not read. */
  async assessSome(namespaces: string[]): Promise<Map<string, Assessment>> {
    const whole = await this.whole();
    const wanted = new Set(namespaces);
    const mine = await this.ownNamespaces(namespaces, name => wanted.has(name));
    const readable = new Set(mine ?? namespaces);
    const assessments = await this.assessEach(
      namespaces.filter(name => readable.has(name)),
      whole,
      !mine,
    );
    return new Map(assessments.map(each => [each.namespace, each]));
  }

  /** `undefined` if the credential may not read there. */
  async assess(namespace: string): Promise<Assessment | undefined> {
    return this.assessIn(namespace, await this.whole());
  }

  /** The kinds that Berth watches there, and that the caller may list. */
  async kindsIn(namespace: string): Promise<readonly Kind[]> {
    const survey = (await this.whole()) ?? (await this.surveyOf(namespace));
    return this.sightIn(survey, namespace);
  }

  /** All that belongs to it. */
  async objectsOf(subject: SubjectRef): Promise<Item[]> {
    return [
      ...((await this.assess(subject.namespace!))?.find(subject)?.parts ?? []),
    ];
  }

  private whole(): Promise<Survey | undefined> {
    return this.services.surveys.whole(this.options.cluster, this.connection);
  }

  private surveyOf(namespace: string): Promise<Survey> {
    const { cluster } = this.options;
    return this.services.surveys.of(cluster, this.connection, namespace);
  }

  private async assessEach(
    namespaces: string[],
    whole: Survey | undefined,
    readsEverywhere: boolean,
  ): Promise<Assessment[]> {
    if (whole && readsEverywhere)
      return whole.assess(namespaces, await this.sightIn(whole));
    const assessments = await Promise.all(
      namespaces.map(namespace => this.assessIn(namespace, whole)),
    );
    return assessments.filter(each => each !== undefined);
  }

  private async assessIn(
    namespace: string,
    whole?: Survey,
  ): Promise<Assessment | undefined> {
    const survey =
      whole ??
      (await this.surveyOf(namespace).catch(error => {
        if (!hasStatus(error, 403)) throw error;
        this.unread.add(messageOf(error));
      }));
    return survey
      ? (
          await survey.assess(
            [namespace],
            await this.sightIn(survey, namespace),
          )
        )[0]
      : undefined;
  }

  /** The cluster's RBAC tells callers apart only where Berth may ask it, and their own token needs no asking. */
  private get reviewed(): Caller | undefined {
    const { cluster, caller } = this.options;
    return cluster.switchedOn && this.connection === cluster.own
      ? caller
      : undefined;
  }

  /** `undefined` if the caller may read in all. */
  private async ownNamespaces(
    known: string[],
    has = (name: string) => known.includes(name),
  ): Promise<string[] | undefined> {
    const { reviewed: caller } = this;
    const { cluster } = this.options;
    if (!caller) return undefined;
    const among = { has, all: () => known };
    const withPods = await caller.where(cluster, LIST_PODS, among);
    if (withPods === 'everywhere') return undefined;
    // Who may read an Application and not its pods is told that much.
    const withApplications = cluster.settings.selfService
      ? await caller.where(cluster, LIST_APPLICATIONS, among).catch(error => {
          if (error instanceof NotServedError) return [];
          throw error;
        })
      : [];
    return withApplications === 'everywhere'
      ? known
      : [...new Set([...withPods, ...withApplications])].sort();
  }

  private async sightIn(survey: Survey, namespace?: string): Promise<Sight> {
    const { cluster, caller, throughEntity } = this.options;
    const { readable, unreadable } = survey.watches;
    const isOpen =
      throughEntity && cluster.settings.workloadsVisibleTo === 'everyone';
    const permissions = [...new Set(readable.flatMap(permissionOf))];
    const [byRbac, byPolicy] = await Promise.all([
      this.reviewed?.mayEach(cluster, readable, namespace),
      caller &&
        Promise.all(
          permissions.map(each =>
            this.services.access.permitsReading(caller.credentials, each),
          ),
        ),
    ]);
    const denied = permissions.filter((_, at) => byPolicy?.[at] === false);
    const allowed = readable.map(
      (watch, at) =>
        (byRbac?.[at] !== false ||
          Boolean(isOpen && watch.place !== 'events')) &&
        !permissionOf(watch).some(permission => denied.includes(permission)),
    );
    this.isCatchingUp ||= unreadable.some(
      ({ informers, error }) => informers.length > 0 && !hasStatus(error, 403),
    );
    for (const { kind, isVital, informers, error } of unreadable)
      if (isVital && allowed.includes(true))
        this.unread.add(
          informers.length === 0
            ? `Berth may not list ${kind} objects, so they are left out`
            : `Berth cannot read ${kind} objects: ${error ? messageOf(error) : 'they are still being listed'}`,
        );
    return survey.sightOf(readable, allowed);
  }
}

/** Events are read through the proxy's gate elsewhere too. */
function permissionOf({ place, judged }: Watch): BasicPermission[] {
  if (place === 'events') return [kubernetesProxyPermission];
  return judged ? [judged.permission] : [];
}
