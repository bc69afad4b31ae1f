import { hash } from 'node:crypto';
import { templateOf, type Inventory, type Item } from '@berth/health';
import { KubeError, reviewAccess, type Live } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { Recent } from '../../platform/caching/Recent';
import type { Cluster } from '../../platform/clusters';
import type { ConfigName } from '../../platform/clusters/contributions';
import { configOfPod } from '../../platform/configOfPod';
import { shared } from '../../platform/remembered';
import { MAX_KEPT_BYTES } from './Row';

/** A ConfigMap or a Secret at one moment. */
export interface Config {
  /** Empty if it does not exist. */
  version: string;
  /** As its informer holds it. */
  outline?: Live;
  /** By key. They tell which values changed, and never leave the process. */
  digests: Map<string, string>;
  /** Only of a ConfigMap that is small enough to keep. */
  data?: Record<string, string>;
}

type Data = Partial<Record<'data' | 'binaryData', Record<string, string>>>;

const MISSING: Config = { version: '', digests: new Map() };
const RIGHTS_MS = 60_000;
const IDLE_MS = 10 * 60_000;

/** Reads the ConfigMaps and Secrets that are in use, once for each version, as far as Berth may. */
export class Configs {
  private readonly rights = new Recent<boolean>(RIGHTS_MS);
  private readonly read = new WeakMap<Live, Promise<Config>>();

  constructor(private readonly cluster: Cluster) {}

  /** `undefined` if Berth cannot tell. */
  async find(
    { kind, name }: ConfigName,
    namespace: string,
  ): Promise<Config | undefined> {
    const { cache, settings, switchedOn } = this.cluster;
    // Without access reviews, nobody could be shown a Secret's keys.
    if (kind === 'Secret' && !switchedOn) return undefined;
    const scope = {
      ...(kind === 'Secret' ? KINDS.secret : KINDS.configMap),
      namespace: settings.namespaces && namespace,
    };
    try {
      if (!(await this.mayList(kind, scope.namespace))) return undefined;
      const informer = await cache
        .informer(scope, { idleMs: IDLE_MS })
        .synced();
      const outline: Live | undefined = informer.get(name, namespace);
      if (!outline) return MISSING;
      return await shared(this.read, outline, () => this.contentOf(outline));
    } catch (error) {
      if (error instanceof KubeError) return undefined;
      throw error;
    }
  }

  private mayList(kind: string, namespace?: string): Promise<boolean> {
    const resource = `${kind.toLowerCase()}s`;
    const act = { verb: 'list', group: '', resource, namespace };
    return this.rights.get(
      `${kind} ${namespace}`,
      async () => (await reviewAccess(this.cluster.client, act)).allowed,
    );
  }

  private async contentOf(outline: Live): Promise<Config> {
    const [whole] = await this.cluster.cache.whole([outline]);
    if (!whole) return MISSING;
    const { data = {}, binaryData } = whole as Data;
    const isKept =
      outline.kind === 'ConfigMap' &&
      Buffer.byteLength(JSON.stringify(data)) <= MAX_KEPT_BYTES;
    return {
      version: outline.metadata.resourceVersion,
      outline,
      digests: new Map(
        Object.entries({ ...data, ...binaryData }).map(([key, value]) => [
          key,
          hash('sha256', value),
        ]),
      ),
      data: isKept ? data : undefined,
    };
  }
}

/** Those that the workloads among the parts give their pods. */
export function configUsedBy(
  parts: Iterable<Item>,
  inventory: Inventory,
): ConfigName[] {
  return inventory.readEach([...parts], part => {
    const pod = inventory.isWorkload(part) && templateOf(part)?.spec;
    return pod
      ? configOfPod(pod).map(({ kind, name }) => ({ kind, name }))
      : [];
  });
}
