import { fork, type ChildProcess } from 'node:child_process';
import { ServiceUnavailableError } from '@backstage/errors';
import { lowerPriority } from './lowerPriority';
import { WORKER_FILE, type Order, type Result } from './serveTasks';

/** In a checkout the source is run as it is. */
const LOADER = WORKER_FILE.endsWith('.ts')
  ? ['--require', require.resolve('@backstage/cli/config/nodeTransform.cjs')]
  : [];

export interface WorkerLimits {
  heapMiB: number;
  taskMs: number;
}

/**
 * Runs one task at a time in a child process, which starts with the first task and again after it has died.
 * A thread would not do: its heap limit gives way to the backend's `--max-old-space-size`,
 * and one large allocation past that limit ends the whole process.
 */
export class WorkerProcess {
  private child?: ChildProcess;
  private finish?: (result: Result | Error) => void;

  constructor(private readonly limits: WorkerLimits) {}

  async run(order: Order): Promise<unknown> {
    const { taskMs } = this.limits;
    const deadline = setTimeout(
      () =>
        this.end(`took more than ${taskMs / 1000} s; make the input smaller`),
      taskMs,
    );
    const result = await new Promise<Result | Error>(resolve => {
      this.finish = resolve;
      (this.child ??= this.start()).send(order);
    }).finally(() => clearTimeout(deadline));
    if (result instanceof Error) throw result;
    if (result.type === 'done') return result.output;
    throw Object.assign(new Error(), result.error);
  }

  /** Fails the task that is running. `cause` goes on from "The work". */
  end(cause: string): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.finish?.(new ServiceUnavailableError(`The work ${cause}`));
  }

  private start(): ChildProcess {
    const { heapMiB } = this.limits;
    const child = fork(WORKER_FILE, {
      execArgv: [
        ...LOADER,
        `--max-old-space-size=${heapMiB}`,
        // The young generation comes on top of the heap, with up to 192 MiB by default.
        '--max-semi-space-size=16',
      ],
      // Neither the backend's credentials nor what it preloads, such as an agent for traces.
      env: {},
      serialization: 'advanced',
      stdio: 'ignore',
    });
    lowerPriority(child);
    const ended = (cause: string) => {
      if (this.child === child) this.end(cause);
    };
    child.on('message', (message: Result | { type: 'watch' }) => {
      // The loader of TypeScript reports each file on the same channel.
      if (message.type !== 'watch' && this.child === child)
        this.finish?.(message);
    });
    child.on('error', ({ message }) => ended(`has no worker: ${message}`));
    child.on('exit', (code, signal) =>
      ended(
        signal === 'SIGABRT'
          ? `needs more than the ${heapMiB} MiB of memory that a worker has; make the input smaller`
          : `was lost, since its worker ended with ${signal ?? `code ${code}`}; try again`,
      ),
    );
    child.unref();
    child.channel?.unref();
    return child;
  }
}
