import { once, setMaxListeners } from 'node:events';
import { hasStatus, type KubeClient, type ObjectRef } from '@berth/kube';
import type { RouteTypes } from '@berth/plugin-berth-common';
import type { Visit } from '../../platform/http/Visit';

/** A followed log ends after this long, or when the caller's token does. */
const FOLLOW_MS = 60 * 60_000;

export interface LogsWanted {
  pods: ObjectRef[];
  query: RouteTypes<'readLog'>['query'];
  /** Each line then has its time and its pod first, and a pod that has no such log is left out. */
  merged?: boolean;
}

export async function streamLog(
  client: KubeClient,
  { pods, query, merged }: LogsWanted,
  { caller, response }: Visit,
): Promise<void> {
  const left = new AbortController();
  const { signal } = left;
  setMaxListeners(0, signal, response);
  response.once('close', () => left.abort());
  const onOpen = () =>
    response.headersSent ||
    response
      .writeHead(200, {
        'Content-Type': 'text/plain; charset=utf-8',
        'Cache-Control': 'no-store, no-transform',
      })
      .flushHeaders();
  const timeoutMs = Math.min(
    FOLLOW_MS,
    (caller.credentials.expiresAt?.getTime() ?? Infinity) - Date.now(),
  );
  const pass = async (pod: ObjectRef) => {
    for await (const line of client.lines(pod, {
      subresource: 'log',
      query: merged ? { ...query, timestamps: true } : query,
      signal,
      timeoutMs,
      onOpen,
    })) {
      const text = merged ? line.replace(' ', ` [${pod.name}] `) : line;
      if (!response.write(`${text}\n`))
        await once(response, 'drain', { signal });
    }
  };
  try {
    await Promise.all(
      pods.map(pod =>
        pass(pod).catch(error => {
          if (!merged || !hasStatus(error, 400, 404)) throw error;
        }),
      ),
    );
    onOpen();
    response.end();
  } catch (error) {
    const isUntold = !response.headersSent && !signal.aborted;
    left.abort();
    if (isUntold) throw error;
    // A cut reply tells the reader that the log is not complete.
    response.destroy();
  }
}
