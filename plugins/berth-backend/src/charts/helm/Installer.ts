import { keyOf, messageOf, type Live, type PassContext } from '@berth/kube';
import type { App } from '@berth/manifests';
import { AppError } from '../controller/AppError';
import { explainHelm, type Failure } from './explainHelm';
import type { Helm } from './Helm';
import { HelmError } from './runHelm';
import type { WantedRelease } from './WantedRelease';

const MAX_RUNS = 16;
/** So that one tenant's slow hooks leave room for the others. */
const MAX_RUNS_IN_NAMESPACE = 2;
const FIRST_RETRY_MS = 2_000;
const LAST_RETRY_MS = 10 * 60_000;
const UNINSTALL = 'uninstall';

interface Job {
  /** A digest, or `UNINSTALL`. */
  aim: string;
  secretKeys: string[];
  work(signal: AbortSignal): Promise<void>;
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
  private readonly running = new Map<
    string,
    { namespace?: string; aim: string; stop: AbortController }
  >();
  /** The Apps that found no room, in the order in which they came. */
  private readonly waiting = new Map<
    string,
    { namespace?: string; wake(): void }
  >();
  private readonly endings = new Map<string, Ending>();

  constructor(private readonly helm: Pick<Helm, 'install' | 'uninstall'>) {}

  install(app: Live<App>, wanted: WantedRelease, context: PassContext): void {
    this.start(app, context, {
      aim: wanted.digest,
      secretKeys: wanted.values.secretKeys,
      work: signal => this.helm.install(app, wanted, { ...context, signal }),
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
    if (this.running.has(key)) {
      this.waiting.set(key, { namespace, wake });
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
    if (!this.hasRoomIn(namespace)) {
      this.waiting.set(key, { namespace, wake });
      return;
    }
    const stop = new AbortController();
    this.running.set(key, { namespace, aim: job.aim, stop });
    void this.run(
      app,
      job,
      AbortSignal.any([stop.signal, context.signal]),
    ).then(() => {
      this.running.delete(key);
      this.wakeWaiting();
      wake();
    });
  }

  private async run(
    app: Live<App>,
    job: Job,
    signal: AbortSignal,
  ): Promise<void> {
    const failure = await job.work(signal).then(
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

  private hasRoomIn(namespace: string | undefined): boolean {
    const runs = [...this.running.values()];
    return (
      runs.length < MAX_RUNS &&
      runs.filter(run => run.namespace === namespace).length <
        MAX_RUNS_IN_NAMESPACE
    );
  }

  /** All that could start are woken, since some no longer want to. */
  private wakeWaiting(): void {
    for (const [key, { namespace, wake }] of this.waiting) {
      if (this.running.has(key) || !this.hasRoomIn(namespace)) continue;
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
  if (error instanceof HelmError)
    return explainHelm(error.output, app, secretKeys);
  return {
    status: error instanceof AppError ? error.status : 'unknown-error',
    message: messageOf(error),
  };
}
