import http from 'node:http';
import https from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from '../Logger';
import { KubeError } from './errors';

/** Builds a kubeconfig anew. It is called on first use and after the server refuses a credential. */
export type KubeConfigSource = () => KubeConfig | Promise<KubeConfig>;

export interface Endpoint {
  url: URL;
  options: https.RequestOptions;
}

/** How long one reading of certificate files and token caches is reused. */
const REUSE_MS = 10_000;
/** A refused credential is loaded again no more often than this. */
const RELOAD_MS = 1_000;
// Idle sockets close before the 90 s after which the API server drops them.
const POOL = { keepAlive: true, maxFreeSockets: 64, timeout: 50_000 };

/**
 * Turns a kubeconfig into request options, on one pool of connections. The
 * library's own agents neither keep connections nor notice a new certificate.
 */
export class Credentials {
  private readonly agents = {
    http: new http.Agent(POOL),
    https: new https.Agent(POOL),
  };
  private config?: { loadedAt: number; value: Promise<KubeConfig> };
  private current?: { readAt: number; value: Promise<Endpoint> };

  constructor(
    private readonly source: KubeConfigSource,
    private readonly reloadMs = Infinity,
  ) {}

  endpoint(): Promise<Endpoint> {
    if (this.config && performance.now() - this.config.loadedAt > this.reloadMs)
      this.forget();
    if (!this.current || performance.now() - this.current.readAt > REUSE_MS) {
      const value = this.read();
      this.current = { readAt: performance.now(), value };
      value.catch(() => this.forget());
    }
    return this.current.value;
  }

  /** Call after a 401, so that a rotated token or a new run of an exec plugin is picked up. */
  refused(): void {
    if (this.config && performance.now() - this.config.loadedAt > RELOAD_MS)
      this.forget();
  }

  close(): void {
    this.agents.http.destroy();
    this.agents.https.destroy();
  }

  private forget(): void {
    this.config = undefined;
    this.current = undefined;
  }

  private async read(): Promise<Endpoint> {
    this.config ??= {
      loadedAt: performance.now(),
      value: Promise.resolve().then(this.source),
    };
    try {
      const config = await this.config.value;
      const cluster = config.getCurrentCluster();
      if (!cluster) throw new Error('the kubeconfig has no current context');
      const url = new URL(cluster.server);
      const options: https.RequestOptions = {};
      await config.applyToHTTPSOptions(options);
      if (cluster.proxyUrl) Object.assign(options.agent!, { keepAlive: true });
      else
        options.agent =
          url.protocol === 'http:' ? this.agents.http : this.agents.https;
      return { url, options };
    } catch (error) {
      // A parser's message quotes its input, which here holds the credential.
      const unparsable = /^(SyntaxError|YAMLException)$/.test(
        (error as Error).name,
      );
      const cause = unparsable
        ? 'the kubeconfig, or the output of its credential plugin, is malformed'
        : messageOf(error);
      throw new KubeError(`No credential for the cluster: ${cause.trim()}`);
    }
  }
}
