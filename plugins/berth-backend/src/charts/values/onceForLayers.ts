import { hash } from 'node:crypto';
import { serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { InWorker } from '../../platform/workers/Workers';
import type { WorkerTask } from '../../platform/workers/WorkerTask';
import type { Sighting } from './sightLayers';

/** An open page asks every few seconds, and an App has several reconciles for each change. */
const outputs = new LRUCache<string, object>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: output => serialize(output).length + 500,
});

/** Runs a task on stored layers, unless its output for these versions of them is still held. Never change that output. */
export async function onceForLayers<
  Input extends { sightings: Sighting[] },
  Output extends object,
>(
  inWorker: InWorker,
  task: WorkerTask<Input, Output>,
  input: Input,
): Promise<Output> {
  const sightings = input.sightings.map(({ object, ...sighting }) => [
    sighting,
    object?.metadata?.uid,
    object?.metadata?.resourceVersion,
  ]);
  const key = hash('sha256', JSON.stringify([task, { ...input, sightings }]));
  const held = outputs.get(key);
  if (held) return held as Output;
  const output = await inWorker(task, input);
  outputs.set(key, output);
  return output;
}
