import { aborted } from 'node:util';
import { keyOf, messageOf, type Live, type PassContext } from '@berth/kube';
import type { App } from '@berth/manifests';
import { AppError } from '../controller/AppError';
import type { ChartRepositories } from './ChartRepositories';
import { explainHelm, type Failure } from './explainHelm';
import type { Helm } from './Helm';
import { HelmError } from './runHelm';
import { VersionRanges } from './VersionRanges';
import type { WantedRelease } from './WantedRelease';

const MAX_RUNS = 16;
/** So that one tenant's slow hooks leave room for the others. */
const MAX_RUNS_IN_NAMESPACE = 2;
/** For one namespace and one Catalog. A pull takes no room from a run, since a repository may hang. */
const MAX_PULLS = 2;
const FIRST_RETRY_MS = 2_000;
const LAST_RETRY_MS = 10 * 60_000;
const UNINSTALL = 'uninstall';

interface Job {
  /** A digest, or `UNINSTALL`. */
  aim: string;
  secretKeys: string[];
  /** The key of the Catalog from which it pulls before it runs Helm. */
  source?: string;
  /** `hasPulled` says whether there is room for Helm. */
  work(signal: AbortSignal, hasPulled: () => boolean): Promise<void>;
}

interface Run {
  namespace?: string;
  aim: string;
  /** Set for as long as it is not Helm's turn. */
  source?: string;
  stop: AbortController;
}

/** How the last run for an App ended. */
interface Ending {
  attempt: string;
  failure?: Failure;
  failures: number;
  retryAt: number;
  timer?: NodeJS.Timeout;
}

/**
 * Runs Helm in the background, one run for each App at a time. Every run starts
 * from a pass, and wakes the App when it ends, so none acts on an old wish.
 */
export class Installer {
  private readonly running = new Map<string, Run>();
  /** The Apps that found no room, in the order in which they came. */
  private readonly waiting = new Map<
    string,
    { namespace?: string; source?: string; wake(): void }
  >();
  private readonly endings = new Map<string, Ending>();
  readonly ranges: VersionRanges;

  constructor(
    private readonly helm: Pick<Helm, 'install' | 'uninstall'>,
    private readonly repositories: Pick<ChartRepositories, 'pull' | 'resolve'>,
  ) {
    this.ranges = new VersionRanges(repositories);
  }

  install(app: Live<App>, wanted: WantedRelease, context: PassContext): void {
    this.start(app, context, {
      aim: wanted.digest,
      secretKeys: wanted.values.secretKeys,
      source: keyOf(wanted.catalog.metadata),
      work: async (signal, hasPulled) => {
        // Other Apps may share the pull, so it goes on when this one stops waiting.
        const pull = this.repositories.pull(wanted);
        const archive = await Promise.race([pull, aborted(signal, pull)]);
        if (archive && hasPulled())
          await this.helm.install(
            app,
            { ...wanted, archive },
            { ...context, signal },
          );
      },
    });
  }

  /** Ends an install that is under way. Throws while the last attempt has failed. */
  uninstall(app: Live<App>, context: PassContext): 'pending' | undefined {
    const ending = this.endingOf(app, UNINSTALL);
    if (ending && !ending.failure) return undefined;
    const run = this.running.get(keyOf(app.metadata));
    if (run?.aim !== UNINSTALL) run?.stop.abort();
    this.start(app, context, {
      aim: UNINSTALL,
      secretKeys: [],
      work: signal => this.helm.uninstall(app, { ...context, signal }),
    });
    if (ending?.failure)
      throw new AppError(ending.failure.status, ending.failure.message);
    return 'pending';
  }

  failureOf(app: Live<App>, aim: string): Failure | undefined {
    return this.endingOf(app, aim)?.failure;
  }

  forget(key: string): void {
    clearTimeout(this.endings.get(key)?.timer);
    this.endings.delete(key);
  }

  private endingOf(app: Live<App>, aim: string): Ending | undefined {
    const ending = this.endings.get(keyOf(app.metadata));
    return ending?.attempt === attemptOf(app, aim) ? ending : undefined;
  }

  private start(app: Live<App>, context: PassContext, job: Job): void {
    const key = keyOf(app.metadata);
    const { namespace } = app.metadata;
    const wake = () => context.wake(key);
    const { aim, source } = job;
    const current = this.running.get(key);
    if (current) {
      // It has changed nothing yet, and the new wish may be for another Catalog.
      if (current.source && current.aim !== aim) current.stop.abort();
      this.waiting.set(key, { namespace, source, wake });
      return;
    }
    const last = this.endingOf(app, job.aim);
    if (last && last.retryAt > performance.now()) {
      clearTimeout(last.timer);
      last.timer = setTimeout(
        wake,
        last.retryAt - performance.now() + 1,
      ).unref();
      return;
    }
    if (!this.mayStart(namespace, source)) {
      this.waiting.set(key, { namespace, source, wake });
      return;
    }
    const run: Run = { namespace, aim, source, stop: new AbortController() };
    this.running.set(key, run);
    const signal = AbortSignal.any([run.stop.signal, context.signal]);
    const work = job.work(signal, () => this.promote(run));
    void this.record(app, job, work, signal).then(() => {
      this.running.delete(key);
      this.wakeWaiting();
      wake();
    });
  }

  /** Ends a pull. Without room the run stops, and starts anew from a later pass. */
  private promote(run: Run): boolean {
    if (!this.hasRoomIn(run.namespace)) run.stop.abort();
    if (run.stop.signal.aborted) return false;
    run.source = undefined;
    this.wakeWaiting();
    return true;
  }

  private async record(
    app: Live<App>,
    job: Job,
    work: Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    const failure = await work.then(
      () => undefined,
      error => explain(error, app, job.secretKeys),
    );
    if (signal.aborted) return;
    const key = keyOf(app.metadata);
    const failures = failure
      ? (this.endingOf(app, job.aim)?.failures ?? 0) + 1
      : 0;
    const waitMs = Math.min(
      FIRST_RETRY_MS * 2 ** (failures - 1),
      LAST_RETRY_MS,
    );
    this.forget(key);
    this.endings.set(key, {
      attempt: attemptOf(app, job.aim),
      failure,
      failures,
      retryAt: performance.now() + waitMs,
    });
  }

  private mayStart(namespace?: string, source?: string): boolean {
    const pulls = [...this.running.values()].filter(
      run => source && run.source === source && run.namespace === namespace,
    );
    return pulls.length < MAX_PULLS && this.hasRoomIn(namespace);
  }

  private hasRoomIn(namespace: string | undefined): boolean {
    const runs = [...this.running.values()].filter(run => !run.source);
    return (
      runs.length < MAX_RUNS &&
      runs.filter(run => run.namespace === namespace).length <
        MAX_RUNS_IN_NAMESPACE
    );
  }

  /** All that could start are woken, since some no longer want to. */
  private wakeWaiting(): void {
    for (const [key, { namespace, source, wake }] of this.waiting) {
      if (this.running.has(key) || !this.mayStart(namespace, source)) continue;
      this.waiting.delete(key);
      wake();
    }
  }
}

/** An edit of the App is tried at once, without the wait that earlier failures earned. */
function attemptOf({ metadata }: Live<App>, aim: string): string {
  return `${metadata.uid} ${metadata.generation} ${aim}`;
}

function explain(error: unknown, app: App, secretKeys: string[]): Failure {
  if (error instanceof HelmError) return explainHelm(error, app, secretKeys);
  return {
    status: error instanceof AppError ? error.status : 'unknown-error',
    message: messageOf(error),
  };
}
