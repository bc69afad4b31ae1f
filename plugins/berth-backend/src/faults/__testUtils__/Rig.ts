import { sleep } from '@berth/kube';
import { eventually, startFaultProxy } from '@berth/local-cluster';
import { startBackend, startBerthCluster } from '../../__testUtils__/harness';
import { isWrite, noteKind } from './snapshot';
import { SHARED } from './subjects';

/** `yarn test:faults` sets this. */
export const FULL = process.env.BERTH_FAULTS === 'full';
export const SEED = Number(process.env.BERTH_FAULTS_SEED ?? 1);
export const TIMEOUT_MS = FULL ? 3_600_000 : 180_000;

const QUIET_MS = 250;
let counter = 0;
export const newName = () => `zq${String(++counter).padStart(4, '0')}`;

export const startFaultCluster = () =>
  startBerthCluster({ standIns: true, objects: SHARED });

/** A backend that reaches the cluster through a fault proxy. */
export class Rig {
  /** Asked about each request, as the proxy's own is. */
  fault;
  writes = 0;
  crashes = 0;
  private lastWriteAt = 0;
  private crashAt = Infinity;

  static async start(cluster, subjects, settings = () => ({}), entities = []) {
    const rig = new Rig(cluster, await startFaultProxy(cluster), {
      subjects,
      settings,
      entities,
    });
    await rig.boot();
    return rig;
  }

  constructor(
    readonly cluster,
    readonly proxy,
    private readonly setup,
  ) {
    proxy.fault = request => {
      proxy.requests.length = 0;
      if (this.writes >= this.crashAt) return 'reset';
      if (isWrite(request)) {
        noteKind(request);
        this.lastWriteAt = performance.now();
        if (++this.writes === this.crashAt) return 'lose-reply';
      }
      return this.fault?.(request);
    };
  }

  /** The k-th write from now is the backend's last. A new one then starts, knowing nothing. */
  crashAfter(k) {
    this.crashAt = this.writes + k;
  }

  /** Waits until `check` passes and the backend has stopped writing. */
  settle(check, timeoutMs = FULL ? 180_000 : 30_000) {
    return eventually(async () => {
      await this.recover();
      await check();
      await sleep(Math.max(0, this.lastWriteAt + QUIET_MS - performance.now()));
      if (
        !this.backend.isIdle() ||
        performance.now() - this.lastWriteAt < QUIET_MS - 5 ||
        this.writes >= this.crashAt
      )
        throw new Error('The backend does not come to rest');
      return check();
    }, timeoutMs);
  }

  async restart() {
    await this.backend.stop();
    this.crashAt = Infinity;
    await this.boot();
  }

  async stop() {
    await this.backend.stop();
    this.proxy.stop();
  }

  private async recover() {
    if (this.writes < this.crashAt) return;
    this.crashes++;
    await this.restart();
  }

  private async boot() {
    const { subjects, settings, entities } = this.setup;
    const controllers = Object.fromEntries(
      subjects.map(({ controller }) => [controller, { mode: 'active' }]),
    );
    // With a Lease of its own, it need not wait for that of a crashed backend to run out.
    const local = {
      controllers,
      lease: { name: newName() },
      ...(await settings(this.proxy)),
    };
    this.backend = await startBackend({
      clusters: [{ ...this.cluster.details, url: this.proxy.url }],
      entities,
      berth: { clusters: { local } },
    });
  }
}
