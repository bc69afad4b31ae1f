import { describeChanges, isProblem } from '../apply/changeSet';
import { NotSyncedError } from '../cache/Informer';
import { sleep } from '../timing/sleep';
import { Loop, type LoopOptions } from './Loop';
import type { TaskDefinition, TaskWatch } from './TaskDefinition';

/** The key whose pass adds every other. */
const ALL = '';
/** A pass reads many objects, so a burst of changes is given time to end. */
const GATHER_MS = 50;

/** Runs a `TaskDefinition`. */
export class Task extends Loop {
  private readonly followed = new Set<TaskWatch>();

  constructor(
    private readonly definition: TaskDefinition,
    options: LoopOptions,
  ) {
    super(definition.name, options, { concurrency: 32 });
  }

  start(): void {
    for (const watch of this.definition.watches) this.follow(watch);
    this.queue.add(ALL);
  }

  private follow(watch: TaskWatch): void {
    if (this.followed.has(watch)) return;
    const { cache } = this.options;
    const informer = cache.informer(watch.scope);
    this.followed.add(watch);
    this.subscriptions.push(
      informer.onChange(change => {
        try {
          for (const key of watch.affected?.(change, cache) ?? [ALL])
            this.queue.add(key);
        } catch (error) {
          if (!(error instanceof NotSyncedError)) throw error;
          this.queue.add(ALL);
        }
      }),
      informer.onStatus(({ inSync }) => inSync && this.queue.add(ALL)),
    );
  }

  protected async pass(key: string): Promise<{ requeueAfterMs?: number }> {
    const { signal } = this.stopped;
    await sleep(GATHER_MS, signal);
    if (signal.aborted) return {};
    if (key === ALL) {
      for (const each of await this.definition.keys(this.options.cache))
        this.queue.add(each);
      return {};
    }
    let requeueAfterMs: number | undefined;
    const changes = await this.definition.run(key, {
      ...this.options,
      signal,
      follow: watch => this.follow(watch),
      runAgainIn: ms => {
        requeueAfterMs = Math.min(ms, requeueAfterMs ?? ms);
      },
    });
    this.log.passed(key, { changes });
    const problems = changes.filter(isProblem);
    if (problems.length > 0 && this.options.mode === 'active')
      throw new Error(describeChanges(problems));
    return { requeueAfterMs };
  }
}
