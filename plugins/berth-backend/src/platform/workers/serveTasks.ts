import { loadTask } from './WorkerTask';

/** A worker's main module, in the source and in the built package alike. */
export const WORKER_FILE = __filename;

export interface Order {
  task: { file: string; name: string };
  input: unknown;
}

export type Result =
  { type: 'done'; output: unknown } | { type: 'failed'; error: object };

async function serve({ task, input }: Order): Promise<void> {
  const answer = (result: Result) => process.send!(result);
  try {
    answer({ type: 'done', output: await loadTask(task)(input as never) });
  } catch (thrown) {
    const { name, message, stack, ...fields } = thrown as Error;
    answer({ type: 'failed', error: { ...fields, name, message, stack } });
  }
}

// The channel is all that keeps a worker alive, so it ends with the backend.
if (require.main === module) process.on('message', serve);
