import type { Kind, KindOf } from '@berth/kube';
import {
  CLUSTER_QUOTA,
  defaultRenderContext,
  GROUP,
  groupOf,
  tenancyOf,
  type Manifest,
  type RenderContext,
  type Tenancy,
} from '@berth/manifests';
import type { Settings } from '../input/readSettings';
import { nameOf, type Source } from '../input/Source';

export interface WorldOptions {
  settings: Settings;
  serves(kind: Kind): boolean;
  /** Whether the cluster refused to say what it has of a kind in a namespace. */
  isHidden?(kind: string, namespace?: string): boolean;
}

/** What a cluster holds, as far as a command knows. Of two objects with one name, the later counts. */
export class World {
  private readonly sources: Map<string, Source>;
  private readonly byKind: Map<string, Source[]>;
  private context?: RenderContext;
  private places?: Set<string>;
  private tenants?: Tenancy;

  constructor(
    sources: Source[],
    readonly options: WorldOptions,
  ) {
    this.sources = new Map(
      sources.map(source => [identityOf(source.manifest), source]),
    );
    this.byKind = Map.groupBy(
      this.sources.values(),
      ({ manifest }) => `${manifest.apiVersion} ${manifest.kind}`,
    );
  }

  get renderContext(): RenderContext {
    this.context ??= defaultRenderContext({
      manifests: Array.from(this.sources.values(), ({ manifest }) => manifest),
      settings: this.options.settings.site,
      serves: this.options.serves,
    });
    return this.context;
  }

  get tenancy(): Tenancy {
    const { serves } = this.options;
    this.tenants ??= tenancyOf(
      Array.from(this.sources.values(), ({ manifest }) => manifest),
      { clusterQuotas: serves(CLUSTER_QUOTA), groups: serves(GROUP) },
    );
    return this.tenants;
  }

  find<T>(
    kind: KindOf<T>,
    name: string,
    namespace?: string,
  ): Source<T> | undefined {
    return this.sources.get(
      identityOf({ ...kind, metadata: { name, namespace } }),
    ) as Source<T> | undefined;
  }

  list<T>({ apiVersion, kind }: KindOf<T>): Source<T>[] {
    return (this.byKind.get(`${apiVersion} ${kind}`) ?? []) as Source<T>[];
  }

  hasAny({ apiVersion, kind }: Kind, namespace?: string): boolean {
    this.places ??= new Set(
      Array.from(
        this.sources.values(),
        ({ manifest }) =>
          `${manifest.apiVersion} ${manifest.kind} ${manifest.metadata.namespace}`,
      ),
    );
    return this.places.has(`${apiVersion} ${kind} ${namespace}`);
  }

  manifests<T>(kind: KindOf<T>): Manifest<T>[] {
    return this.list<T>(kind).map(({ manifest }) => manifest);
  }
}

export function identityOf(manifest: Manifest): string {
  return `${groupOf(manifest.apiVersion)} ${nameOf(manifest)}`;
}

/** With no cluster to ask, every kind is served but OpenShift's and those that `without` names. */
export function assumedKinds({
  without = [],
  openshift,
}: {
  without?: string[];
  openshift?: boolean;
}): (kind: Kind) => boolean {
  const lacking = openshift ? without : [...without, 'openshift.io'];
  return ({ apiVersion }) =>
    !lacking.some(group => `.${groupOf(apiVersion)}`.endsWith(`.${group}`));
}
