import { setMaxListeners } from 'node:events';

/** An `AbortController` for a signal that any number of concurrent calls listen to. */
export function sharedAbortController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
