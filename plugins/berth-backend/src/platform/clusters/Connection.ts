import {
  ApiError,
  ContentCache,
  hasStatus,
  KubeError,
  WatchCache,
  type KubeClient,
  type Logger,
} from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { ARGO_FIELD_MANAGERS } from '../editing/gitOps';

const PING_EVERY_MS = 2_000;

/** One for the process, however many clusters and credentials it has. */
const contents = new ContentCache({
  kinds: [KINDS.configMap, KINDS.secret],
  maxBytes: 128 * 2 ** 20,
});

/** One credential's way into a cluster. What is read through it is shared only by holders of that credential. */
export class Connection {
  readonly cache: WatchCache;
  /** Why the cluster is known to be out of reach. */
  outage?: Error;
  private answeredAt = performance.now();
  private pingedAt = -Infinity;
  private isPinging = false;
  private lastPing!: Promise<string | undefined>;

  constructor(
    readonly client: KubeClient,
    logger: Logger,
  ) {
    this.cache = new WatchCache({
      client,
      logger,
      contents,
      notedManagers: ARGO_FIELD_MANAGERS,
    });
  }

  get silentForMs(): number {
    return performance.now() - this.answeredAt;
  }

  /**
   * Keeps `outage` current while people look or health is kept. A watch takes half a minute
   * to notice silence, and each reply would wait for its deadline meanwhile.
   * The result is the latest ping's: the cluster's version. Nobody needs to wait for it.
   */
  checkReach(timeoutMs: number): Promise<string | undefined> {
    if (this.isPinging || performance.now() - this.pingedAt < PING_EVERY_MS)
      return this.lastPing;
    this.pingedAt = performance.now();
    this.isPinging = true;
    this.lastPing = this.client.ping({ timeoutMs });
    const note = (outage?: Error) => {
      this.outage = outage;
      if (!outage) this.answeredAt = performance.now();
      this.isPinging = false;
    };
    this.lastPing.then(
      () => note(),
      (error: Error) => note(isOutage(error) ? error : undefined),
    );
    return this.lastPing;
  }

  async close(): Promise<void> {
    await this.cache.stop();
    this.client.close();
  }
}

/** Whether the error is about the whole cluster, not about one call. */
function isOutage(error: unknown): boolean {
  return error instanceof ApiError
    ? hasStatus(error, 401, 502, 503, 504)
    : error instanceof KubeError;
}
