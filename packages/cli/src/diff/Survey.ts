import type { ApiError, Kind, KubeClient, ObjectRef } from '@berth/kube';
import {
  APP,
  CATALOG,
  CATALOG_NAMESPACES,
  CLUSTER_QUOTA,
  DEPLOYABLES,
  GROUP,
  KINDS,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  SKIPERATOR_NAMESPACE,
  type Manifest,
} from '@berth/manifests';
import type { Input } from '../input/readInput';
import { Source } from '../input/Source';
import { isClusterScoped, isLayerKind, isResource } from '../kinds/definitions';
import { layerRefsOf } from '../kinds/judgeApp';
import { identityOf, World } from '../kinds/World';

const BATCH = 16;

/** Reads from a cluster what the files would replace, what depends on that, and what both depend on. It writes nothing. */
export class Survey {
  /** What the cluster refused to show, such as `Secret in shop`. */
  readonly hidden = new Set<string>();
  private readonly live = new Map<string, Source>();
  private readonly served = new Set<string>();

  constructor(
    private readonly client: KubeClient,
    private readonly input: Input,
  ) {}

  /** `affected` are the resources of the cluster that are not in the files, and may change with them. */
  async run(): Promise<{ before: World; after: World; affected: Source[] }> {
    const targets = this.input.targets.map(({ manifest }) => manifest);
    const has = (...kinds: Kind[]) =>
      targets.some(target =>
        kinds.some(({ kind }) => kind === target.kind && isResource(target)),
      );
    await inBatches([...Object.values(KINDS), GROUP], async kind => {
      if (await this.client.discovery.find(kind))
        this.served.add(`${kind.apiVersion} ${kind.kind}`);
    });
    await inBatches(
      targets.filter(isResource),
      async ({ apiVersion, kind, metadata: { name, namespace } }) =>
        this.keep(
          await this.client.find({ apiVersion, kind, name, namespace }),
        ),
    );

    const dependants: Kind[] = [];
    if (has(PAAS, PAAS_NS, PAAS_CONFIG)) {
      const hasGroups = await this.client.discovery.find(GROUP);
      for (const kind of [
        PAAS_CONFIG,
        PAAS,
        PAAS_NS,
        KINDS.namespace,
        CLUSTER_QUOTA,
        GROUP,
        ...(hasGroups || has(PAAS_CONFIG) ? [KINDS.roleBinding] : []),
        ...(hasGroups ? [KINDS.clusterRoleBinding] : []),
      ])
        await this.list(kind);
      dependants.push(...(has(PAAS_CONFIG) ? [PAAS] : []), PAAS_NS);
    }
    if (has(...DEPLOYABLES)) {
      for (const kind of [KINDS.namespace, KINDS.service, ...DEPLOYABLES])
        await this.list(kind);
      await this.get({
        ...KINDS.configMap,
        name: 'skiperator-config',
        namespace: SKIPERATOR_NAMESPACE,
      });
      dependants.push(...DEPLOYABLES);
    }
    const inFiles = new Set(targets.map(identityOf));
    const apps =
      has(APP, CATALOG) || targets.some(isLayerKind)
        ? await this.readApps(inFiles)
        : [];

    const { before, after } = this.worlds();

    const affected = [
      ...dependants.flatMap(kind => before.list(kind)),
      ...apps,
    ].filter(({ manifest }) => !inFiles.has(identityOf(manifest)));
    return { before, after, affected };
  }

  /** Reads the layers of each App that is in the files or uses something that is, and returns those Apps. */
  private async readApps(inFiles: Set<string>): Promise<Source[]> {
    await this.list(APP);
    const catalogPlaces = this.worlds()
      .after.list(APP)
      .flatMap(({ manifest }) => manifest.spec.catalogNamespace || []);
    await this.list(CATALOG, [...CATALOG_NAMESPACES, ...catalogPlaces]);
    const { before, after } = this.worlds();

    const refs = new Map<string, ObjectRef>();
    const apps: Source[] = [];
    for (const world of [before, after]) {
      for (const app of world.list(APP)) {
        const { catalog, refs: layers } = layerRefsOf(app.manifest, world);
        const objects = layers.map(({ kind, name, namespace }) => ({
          apiVersion: 'v1',
          kind,
          metadata: { name, namespace },
        }));
        if (
          ![app.manifest, catalog, ...objects].some(
            object => object && inFiles.has(identityOf(object)),
          )
        )
          continue;
        if (world === after) apps.push(app);
        for (const { metadata, ...kind } of objects)
          refs.set(identityOf({ ...kind, metadata }), { ...kind, ...metadata });
      }
    }
    await inBatches(
      [...refs.values()].filter(({ namespace }) => namespace),
      ref => this.get(ref),
    );
    return apps;
  }

  private worlds(): { before: World; after: World } {
    const { all, targets, settings } = this.input;
    const options = {
      settings,
      serves: ({ apiVersion, kind }: Kind) =>
        this.served.has(`${apiVersion} ${kind}`),
      isHidden: (kind: string, namespace?: string) =>
        this.hidden.has(`${kind} in ${namespace}`),
    };
    // What `--with` names stands in for what the cluster lacks or hides, on both sides.
    const before = [
      ...all.slice(0, all.length - targets.length),
      ...this.live.values(),
    ];
    return {
      before: new World(before, options),
      after: new World([...before, ...targets], options),
    };
  }

  private get(ref: ObjectRef): Promise<void> {
    return this.unlessHidden(ref, ref.namespace, async () =>
      this.keep(await this.client.find(ref)),
    );
  }

  /** Someone who may not list a kind everywhere may still list it where the files are. */
  private async list(kind: Kind, elsewhere: string[] = []): Promise<void> {
    if (!(await this.client.discovery.find(kind))) return;
    const list = async (namespace?: string) =>
      (await this.client.list(kind, { namespace })).items.forEach(item =>
        this.keep(item),
      );
    try {
      await list();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const namespaces = [
        ...new Set([
          ...elsewhere,
          ...this.input.targets.flatMap(
            ({ manifest }) => manifest.metadata.namespace ?? [],
          ),
        ]),
      ];
      this.hidden.add(
        isClusterScoped(kind)
          ? `${kind.kind} in the whole cluster`
          : `${kind.kind} in other namespaces`,
      );
      if (kind === KINDS.namespace)
        await inBatches(namespaces, name => this.get({ ...kind, name }));
      else if (!isClusterScoped(kind))
        await inBatches(namespaces, namespace =>
          this.unlessHidden(kind, namespace, () => list(namespace)),
        );
    }
  }

  private async unlessHidden(
    { kind }: Kind,
    namespace: string | undefined,
    read: () => Promise<void>,
  ): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.hidden.add(`${kind} in ${namespace ?? 'the whole cluster'}`);
    }
  }

  private keep(object: Manifest | undefined): void {
    if (object)
      this.live.set(identityOf(object), new Source(object, '<cluster>'));
  }
}

async function inBatches<T>(
  items: T[],
  work: (item: T) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < items.length; start += BATCH)
    await Promise.all(items.slice(start, start + BATCH).map(work));
}

/** The client is in a bundle of its own, so its classes cannot be imported here. */
function isRefusal(error: unknown): boolean {
  return (error as ApiError).statusCode === 403;
}
