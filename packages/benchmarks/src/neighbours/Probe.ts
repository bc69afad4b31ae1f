import { fork, type ChildProcess } from 'node:child_process';
import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { messageOf, sleep, type KubeObject } from '@berth/kube';
import { report } from '../report';
import { LEASE } from '../objects';
import type { PortalRig, Rig } from './startRig';

const EVERY_MS = 250;
/** A leader that has not renewed its Lease for this long stops writing. */
const RENEW_DEADLINE_MS = 10_000;

type Lease = KubeObject & { spec: { renewTime: string } };

/** Watches, while a case runs, over what no tenant may disturb. */
export class Probe {
  private readonly viewer?: ChildProcess;
  private idleTabMs?: number;

  constructor(private readonly rig: Rig & Partial<PortalRig>) {
    if (!rig.tab) return;
    this.viewer = fork('src/neighbours/viewer.ts', {
      serialization: 'advanced',
    });
    rig.onExit(() => this.viewer!.kill());
  }

  /** The baseline for the tab, once its caches and the compiler are warm. */
  async idle(): Promise<void> {
    await this.tabDuring(() => sleep(8_000));
    await this.beside('idle', () => sleep(10_000));
  }

  /** Runs the case and prints the targets. Resolves with the most memory that the backend and its children had. */
  async beside(name: string, work: () => Promise<unknown>): Promise<number> {
    const { admit, backend, cluster, vitals } = this.rig;
    const admissions: Promise<boolean>[] = [];
    const renewals: Promise<Lease>[] = [];
    let peakBytes = 0;
    await vitals();
    const timer = setInterval(() => {
      admissions.push(
        admit().then(Boolean, error => {
          console.log(`${name}: ${messageOf(error)}`);
          return false;
        }),
      );
      renewals.push(cluster.client.get<Lease>(LEASE));
      peakBytes = Math.max(peakBytes, memoryOf(backend.pid));
    }, EVERY_MS);
    const startedAt = performance.now();
    const tabMs = await this.tabDuring(work).finally(() =>
      clearInterval(timer),
    );
    const endedAt = Date.now();
    const seconds = (performance.now() - startedAt) / 1000;
    const { stallMs, busyMs } = await vitals();
    console.log(
      `${name}: ${seconds.toFixed(1)} s, and at most ${Math.round(peakBytes / 2 ** 20)} MiB`,
    );
    report(
      `${name}, the event loop's longest stall in ms (${Math.round(busyMs)} by its processor time)`,
      stallMs,
      { atMost: 100 },
    );
    report(
      `${name}, losses of the Lease`,
      lossesIn(await Promise.all(renewals), endedAt),
      { atMost: 0 },
    );
    report(
      `${name}, failures in ${admissions.length} admissions`,
      (await Promise.all(admissions)).filter(admitted => !admitted).length,
      { atMost: 0 },
    );
    if (tabMs !== undefined)
      report(
        `${name}, another tenant's tab at the 99th percentile (${Math.round(tabMs)} ms), times idle`,
        tabMs / (this.idleTabMs ??= tabMs),
        { atMost: 5 },
      );
    return peakBytes;
  }

  /** The 99th percentile, where a failed request counts as endless. */
  private async tabDuring(
    work: () => Promise<unknown>,
  ): Promise<number | undefined> {
    const { viewer, rig } = this;
    viewer?.send({ request: rig.tab });
    await work();
    if (!viewer) return undefined;
    viewer.send({});
    // The loader of TypeScript reports each file on the same channel.
    for await (const [times] of on(viewer, 'message', { close: ['exit'] }))
      if (Array.isArray(times))
        return times.sort((a, b) => a - b)[Math.ceil(times.length * 0.99) - 1];
    throw new Error("The tab's process has ended");
  }
}

function lossesIn(leases: Lease[], endedAt: number): number {
  const times = leases
    .map(({ spec }) => Date.parse(spec.renewTime))
    .concat(endedAt)
    .sort((a, b) => a - b);
  return times.filter((time, at) => time - times[at - 1] >= RENEW_DEADLINE_MS)
    .length;
}

/** Of the process and all below it. A page that several share counts once, as in a container. */
function memoryOf(pid: number | string): number {
  try {
    const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
    const children = read(`task/${pid}/children`).match(/\d+/g) ?? [];
    const own = 1024 * Number(/^Pss: +(\d+)/m.exec(read('smaps_rollup'))![1]);
    return [...children].reduce((sum, child) => sum + memoryOf(child), own);
  } catch {
    // It has just ended.
    return 0;
  }
}
