import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { Kind, Live } from '@berth/kube';
import {
  APP,
  describeFindings,
  KINDS,
  missingCatalog,
  outputsOf,
  sameAddress,
  validateApp,
  type App,
  type Catalog,
  type Finding,
  type LayerAddress,
  type LayerRef,
} from '@berth/manifests';
import type { Caller } from '../../platform/access/Caller';
import { ifForbidden } from '../../platform/access/ifForbidden';
import type { Cluster } from '../../platform/clusters';
import type { Visit } from '../../platform/http/Visit';
import type { LiveLayer } from '../kinds';
import { layerRulesOf, readApps } from '../layers';
import { addressOf, sightLayers, type Sighting } from '../values/sightLayers';

type Look = Omit<Sighting<LiveLayer>, 'ref'>;

/**
 * One App, as one caller may see it. A layer in another namespace is one that an
 * administrator shared, and is open to whoever may read the App's result of that kind.
 */
export class AppView {
  private constructor(
    readonly app: Live<App>,
    readonly caller: Caller,
    readonly cluster: Cluster,
    private readonly known: Awaited<ReturnType<typeof readApps>>,
  ) {}

  static async open({
    caller,
    cluster,
    params: { namespace, name },
  }: Visit): Promise<AppView> {
    if (!(await caller.may(cluster, { ...APP, verb: 'list', namespace })))
      throw new NotAllowedError(
        `You may not list Apps in namespace ${namespace}; ask for a role in it`,
      );
    const known = await readApps(cluster);
    const app = known.apps.get(name, namespace);
    if (!app) throw new NotFoundError(`There is no App ${namespace}/${name}`);
    return new AppView(app, caller, cluster, known);
  }

  /** For an App that the caller is about to create, which a dry run has shown that they may. */
  static async ofNew({ caller, cluster }: Visit, app: App): Promise<AppView> {
    return new AppView(
      app as Live<App>,
      caller,
      cluster,
      await readApps(cluster),
    );
  }

  /** The same view of another state of the App. */
  of(app: Live<App>): AppView {
    return new AppView(app, this.caller, this.cluster, this.known);
  }

  get catalog(): Catalog | undefined {
    return this.known.catalogFor(this.app);
  }

  get layers(): LayerRef[] {
    return this.known.layersFor(this.app);
  }

  get findings(): Finding[] {
    const { app } = this;
    const findings = validateApp(app, layerRulesOf(this.cluster));
    return findings.length === 0 && app.spec.catalog && !this.catalog
      ? [missingCatalog(app)]
      : findings;
  }

  /** Why none of its layers is read. */
  get problem(): string | undefined {
    return describeFindings(this.findings) || undefined;
  }

  /** Its user layers in its own namespace that no other App uses. */
  get ownLayers(): LayerAddress[] {
    const { namespace } = this.app.metadata;
    return this.layers
      .filter(ref => ref.role === 'user' && ref.namespace === namespace)
      .filter(ref => this.otherUsersOf(ref).length === 0)
      .map(addressOf);
  }

  /** Where the user layer would go, if the App has none. */
  get addable(): LayerAddress | undefined {
    const { metadata, spec } = this.app;
    return spec.userConfig?.configMap?.name ? undefined : userLayerOf(metadata);
  }

  /** An App that names a layer which it may not use does not read it. */
  otherUsersOf(address: LayerAddress): Live<App>[] {
    const rules = layerRulesOf(this.cluster);
    const { namespace } = address;
    const isShared =
      rules.sharedNamespaces?.includes(namespace) ||
      namespace !== this.app.metadata.namespace;
    return this.cluster.cache
      .informer<App>(APP)
      .list(isShared ? {} : { namespace })
      .filter(
        app =>
          app.metadata.uid !== this.app.metadata.uid &&
          this.known.layersFor(app).some(ref => sameAddress(ref, address)) &&
          validateApp(app, rules).length === 0,
      );
  }

  /** For a route that answers with what the layers hold. A service gets the App's summary alone. */
  refusingServices(): this {
    if (!this.caller.isNobodyIn(this.cluster)) return this;
    throw new NotAllowedError(
      "A service token cannot read an App's layers; use the token of a user, or map the service to one in identity.services",
    );
  }

  /** `app` may be this one with its user layer added. `needed` is read even if the layers are too large. */
  async sightings(
    app: App = this.app,
    needed?: LayerAddress,
  ): Promise<Sighting<LiveLayer>[]> {
    if (this.problem) return [];
    const refs = this.known.layersFor(app);
    return sightLayers(refs, ref => this.look(ref), needed);
  }

  /** What was last merged, and so what runs. Where no controller has written that, the layers stand in for it. */
  async results(): Promise<Sighting<LiveLayer>[]> {
    const refs = outputsOf(this.app).map((address): LayerRef => ({
      ...address,
      role: 'user',
      priority: 0,
    }));
    const found = await sightLayers(refs, ref => this.look(ref));
    return found.some(({ object }) => object) ? found : this.sightings();
  }

  /** By default in the App's own namespace. */
  may(
    verb: string,
    type: Kind,
    namespace = this.app.metadata.namespace,
  ): Promise<boolean> {
    return this.caller.may(this.cluster, { ...type, verb, namespace });
  }

  mayEdit({ kind, namespace }: LayerAddress): Promise<boolean> {
    return this.may('patch', { apiVersion: 'v1', kind }, namespace);
  }

  private look(ref: LayerAddress) {
    return ref.kind === 'Secret' ? this.secret(ref) : this.configMap(ref);
  }

  private async configMap({ name, namespace }: LayerAddress): Promise<Look> {
    const { caller, cluster } = this;
    if (
      caller.isNobodyIn(cluster) ||
      !(await this.may('list', KINDS.configMap))
    )
      return { hidden: true };
    return {
      object: await cluster.cache.find<LiveLayer>(
        KINDS.configMap,
        name,
        namespace,
      ),
    };
  }

  /** The review only spares the cluster a refusal. The right is checked afresh by a read as the caller. */
  private async secret({ name, namespace }: LayerAddress): Promise<Look> {
    const { app, caller, cluster } = this;
    if (!(await this.may('get', KINDS.secret))) return { hidden: true };
    const asCaller = cluster.client.as(caller.identityIn(cluster));
    const isShared = namespace !== app.metadata.namespace;
    const read = async () => {
      if (isShared)
        await asCaller.find({ ...KINDS.secret, ...outputsOf(app)[1] });
      const reader = isShared ? cluster.client : asCaller;
      return reader.find<LiveLayer>({ ...KINDS.secret, name, namespace });
    };
    return read().then(object => ({ object }), ifForbidden({ hidden: true }));
  }
}

/** Where the portal keeps an App's own values. */
export function userLayerOf({
  name,
  namespace = '',
}: App['metadata']): LayerAddress {
  return { kind: 'ConfigMap', name: `${name}-user-values`, namespace };
}

export function withUserLayer<T extends App>(app: T): T {
  const { name, namespace } = userLayerOf(app.metadata);
  const userConfig = { ...app.spec.userConfig, configMap: { name, namespace } };
  return { ...app, spec: { ...app.spec, userConfig } };
}
