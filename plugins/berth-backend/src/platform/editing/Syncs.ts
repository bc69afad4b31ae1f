import {
  refOf,
  type Informer,
  type Kind,
  type KubeObject,
  type Live,
  type ObjectRef,
} from '@berth/kube';
import type { GitSync } from '@berth/plugin-berth-common';
import { berthMay } from '../access/berthMay';
import type { Caller } from '../access/Caller';
import { Recent } from '../caching/Recent';
import { TermIndex } from '../caching/TermIndex';
import { within } from '../caching/within';
import type { Cluster, Clusters } from '../clusters';
import { plainUrl } from './destinationOf';
import { argoApplicationOf, managerOf } from './gitOps';
import {
  ARGO_APPLICATION,
  FLUX_KUSTOMIZATION,
  namespacesSyncedBy,
  reportOf,
  syncIdOf,
  syncIdsIn,
  type Syncer,
} from './syncReports';

const IDLE_MS = 10 * 60_000;
const RIGHTS_MS = 10_000;

/** What Argo CD and Flux say of the objects that they sync, from the cache. Where Berth cannot read them, they say nothing. */
export class Syncs {
  private readonly byObject = new TermIndex<Syncer>(syncIdsIn);
  private readonly rights = new Recent<boolean>(RIGHTS_MS);

  constructor(private readonly clusters: Clusters) {}

  /** Anyone can put the tools' marks on an object, so they count only if the tool lists it. */
  async of(
    cluster: Cluster,
    object: KubeObject,
    viewer?: Caller,
  ): Promise<GitSync | undefined> {
    const tool = managerOf(object);
    if (!tool) return undefined;
    const { metadata } = object;
    const name =
      tool === 'Flux'
        ? metadata.labels?.['kustomize.toolkit.fluxcd.io/name']
        : argoApplicationOf(metadata);
    return this.find(
      { cluster, viewer, ref: refOf(object) },
      tool === 'Flux' ? FLUX_KUSTOMIZATION : ARGO_APPLICATION,
      syncer => syncer.metadata.name === name,
    );
  }

  /** For an object that has not been made yet. Only Argo CD lists those. */
  ofMissing(
    cluster: Cluster,
    ref: ObjectRef,
    repository: string,
    viewer: Caller,
  ) {
    const { pathname } = new URL(repository);
    return this.find({ cluster, viewer, ref }, ARGO_APPLICATION, ({ spec }) =>
      [spec?.source ?? [], spec?.sources ?? []]
        .flat()
        .some(({ repoURL = '' }) =>
          plainUrl(repoURL).endsWith(pathname.slice(1)),
        ),
    );
  }

  /** The cluster that holds a tool's resources for this one. */
  homeOf(cluster: Cluster, { apiVersion }: Kind): Cluster {
    const name =
      apiVersion === ARGO_APPLICATION.apiVersion &&
      cluster.settings.argocd?.runsOn;
    return this.clusters.all.find(each => each.name === name) ?? cluster;
  }

  /** `undefined` unless the kind is served, and Berth may and can read it. */
  async informerOf<T extends KubeObject>(
    cluster: Cluster,
    kind: Kind,
  ): Promise<Informer<T> | undefined> {
    const home = this.homeOf(cluster, kind);
    if (home.perUser && !home.switchedOn) return undefined;
    const open = async () =>
      (await this.mayWatch(home, kind))
        ? home.cache.informer<T>(kind, { idleMs: IDLE_MS }).synced()
        : undefined;
    return within(this.clusters.timeoutMs, 'The cluster', open()).catch(
      () => undefined,
    );
  }

  /** Whether the kind is served, and Berth has the right. If the cluster does not say, it is not. */
  mayWatch({ name, client }: Cluster, kind: Kind): Promise<boolean> {
    const ask = async () =>
      Boolean(await berthMay(client, { ...kind, verb: 'watch' }));
    return this.rights.get(`${name} ${kind.kind}`, () =>
      within(this.clusters.timeoutMs, 'The cluster', ask()).catch(() => false),
    );
  }

  /** An error about the whole may name other teams' objects. */
  async shownTo(
    viewer: Caller | undefined,
    {
      cluster,
      syncer,
      ref,
      namespaces,
    }: {
      cluster: Cluster;
      syncer: Live<Syncer>;
      ref?: ObjectRef;
      namespaces: string[];
    },
  ): Promise<GitSync> {
    const { isAboutAll, ...sync } = reportOf(syncer, ref);
    if (
      !isAboutAll ||
      [...namespacesSyncedBy(syncer)].every(name => namespaces.includes(name))
    )
      return sync;
    const home = this.homeOf(cluster, syncer);
    const { apiVersion, kind, namespace } = refOf(syncer);
    const mayRead =
      home.switchedOn &&
      (await viewer
        ?.may(home, { apiVersion, kind, namespace, verb: 'list' })
        .catch(() => false));
    return mayRead
      ? sync
      : {
          ...sync,
          error: `It syncs other namespaces too. Whoever may read the ${kind} ${sync.name} in ${namespace} can see the error`,
        };
  }

  private async find(
    {
      cluster,
      viewer,
      ref,
    }: { cluster: Cluster; viewer?: Caller; ref: ObjectRef },
    kind: Kind,
    isIt: (syncer: Syncer) => boolean,
  ): Promise<GitSync | undefined> {
    const informer = await this.informerOf<Syncer>(cluster, kind);
    // Of namesakes the oldest, since a tenant may be able to make another.
    const [syncer] = (
      informer ? this.byObject.find(informer, syncIdOf(ref)) : []
    )
      .filter(isIt)
      .sort((a, b) =>
        a.metadata.creationTimestamp! < b.metadata.creationTimestamp! ? -1 : 1,
      );
    const namespaces = [ref.namespace ?? ''];
    return syncer && this.shownTo(viewer, { cluster, syncer, ref, namespaces });
  }
}
