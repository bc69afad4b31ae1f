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
  private pinging?: Promise<void>;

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
   * Keeps `outage` current while people are looking. A watch takes half a minute
   * to notice silence, and each reply would wait for its deadline meanwhile.
   */
  checkReach(timeoutMs: number): void {
    if (this.pinging || performance.now() - this.pingedAt < PING_EVERY_MS)
      return;
    this.pingedAt = performance.now();
    this.pinging = this.client
      .ping({ timeoutMs })
      .then(
        () => undefined,
        (error: Error) => (isOutage(error) ? error : undefined),
      )
      .then(outage => {
        this.outage = outage;
        if (!outage) this.answeredAt = performance.now();
        this.pinging = undefined;
      });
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
