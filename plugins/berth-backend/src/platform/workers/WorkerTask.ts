/** A function that the pool can run in a worker. Only its address is kept, so it cannot be called on the event loop. */
export interface WorkerTask<Input, Output> {
  readonly file: string;
  readonly name: string;
  /** Only carries the types. */
  readonly types?: (input: Input) => Output;
}

const declared = new Map<string, (input: never) => unknown>();

/**
 * Declares a task, at the top level of its module: `workerTask(__filename, countLines)`.
 * A worker loads that module, so keep its imports light.
 *
 * The input and the output are copied on the event loop. That is quick for text
 * and bytes, and slow for a tree of many small values. A thrown error keeps its
 * name, message and fields, but not its class.
 */
export function workerTask<Input, Output>(
  file: string,
  work: (input: Input) => Output | Promise<Output>,
): WorkerTask<Input, Output> {
  declared.set(`${file}#${work.name}`, work);
  return { file, name: work.name };
}

/** Only in a worker. */
export function loadTask({ file, name }: { file: string; name: string }) {
  require(file);
  return declared.get(`${file}#${name}`)!;
}
