import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

let turn: { endsAt: number; over: Promise<void> } | undefined;

/**
 * For each step of a long job that needs the caches, and so cannot go to a worker. All such
 * jobs together get a few milliseconds at a time, and then other work has its turn.
 */
export async function inTurn<T = void>(step?: () => T): Promise<T> {
  while (turn && performance.now() > turn.endsAt) await turn.over;
  turn ??= {
    endsAt: performance.now() + TURN_MS,
    over: setImmediate().then(() => (turn = undefined)),
  };
  return step?.() as T;
}
