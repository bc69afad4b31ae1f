import { useState } from 'react';
import type { ObjectAddress, ObjectApi } from '../ObjectApi';
import { isFinal } from '../stream/followWorkloads';
import { pause } from '../stream/pause';
import { readLines } from '../stream/readLines';
import { throttle } from '../stream/throttle';
import { useWhileVisible } from '../stream/useWhileVisible';
import {
  appendLines,
  MAX_LINE_LENGTH,
  mergeLines,
  type LogLine,
} from './logLines';

export interface LogSource {
  /** Several are merged by time. */
  pods: ObjectAddress[];
  container: string;
  previous: boolean;
  /** When these two change, there is another log to read. */
  running: boolean;
  runs: string[];
}

export interface Log {
  lines: LogLine[];
  phase: 'loading' | 'following' | 'reconnecting' | 'ended';
  error?: Error;
}

const TAIL_LINES = 1_000;
const RETRY_MS = 2_000;

export function openLog(
  api: ObjectApi,
  { pods, container, previous }: LogSource,
  part: { follow?: boolean; tailLines?: number },
  signal: AbortSignal,
): Promise<Response> {
  return pods.length > 1
    ? api.logs(pods, { container, ...part }, signal)
    : api.log(pods[0], { container, previous, ...part }, signal);
}

/** The end of a container's log, followed while the container runs and the page is visible. */
export function useLog(api: ObjectApi, source: LogSource): Log {
  const [log, setLog] = useState<Log>({ lines: [], phase: 'loading' });
  const { pods, previous, running } = source;
  const append = pods.length > 1 ? mergeLines : appendLines;
  const follow = running && !previous;

  useWhileVisible([source, api.headersFor(pods[0].cluster)], async signal => {
    let latest: Log = { lines: [], phase: 'loading' };
    const draw = throttle(() => setLog(latest), signal);
    const set = (change: Partial<Log>) => {
      latest = { ...latest, ...change };
      draw();
    };
    while (!signal.aborted) {
      try {
        const tailLines = Math.ceil(TAIL_LINES / pods.length);
        const { body } = await openLog(
          api,
          source,
          { follow, tailLines },
          signal,
        );
        // A new request starts with the tail again, which replaces what is shown.
        let lines: LogLine[] = [];
        set({ phase: follow ? 'following' : 'loading', error: undefined });
        for await (const texts of readLines(body!, MAX_LINE_LENGTH)) {
          lines = append(lines, texts);
          set({ lines });
        }
        set({ phase: follow ? 'reconnecting' : 'ended' });
        if (!follow) return;
      } catch (error) {
        if (isFinal(error)) {
          set({ lines: [], phase: 'ended', error: error as Error });
          return;
        }
        set({ phase: 'reconnecting', error: error as Error });
      }
      await pause(RETRY_MS, signal);
    }
  });

  return log;
}
