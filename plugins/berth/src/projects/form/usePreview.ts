import { useEffect, useState } from 'react';
import type {
  FieldFinding,
  ProjectRequestPreview,
} from '@berth/plugin-berth-common';
import type { BackendError } from '../../api/useBackend';
import type { useSendRequest } from '../useSendRequest';

const TYPING_MS = 300;

export interface LivePreview {
  value?: ProjectRequestPreview;
  /** Why there is no preview, if no finding says so. */
  problem?: string;
  findings: FieldFinding[];
}

const NONE: LivePreview = { findings: [] };

/** Has the backend try `input` once the user stops typing. Until it answers, the last answer stays. */
export function usePreview(
  send: ReturnType<typeof useSendRequest>,
  input: object | undefined,
): LivePreview {
  const [preview, setPreview] = useState(NONE);
  useEffect(() => {
    if (!input) return undefined;
    const replaced = new AbortController();
    const timer = setTimeout(async () => {
      const next = await send<ProjectRequestPreview>(input, {
        dryRun: true,
      }).then(
        value => ({ value, findings: value.findings }),
        ({ message, findings = [] }: BackendError) => ({
          findings,
          problem: findings.length > 0 ? undefined : message,
        }),
      );
      if (!replaced.signal.aborted) setPreview(next);
    }, TYPING_MS);
    return () => {
      replaced.abort();
      clearTimeout(timer);
    };
  }, [send, input]);
  return input ? preview : NONE;
}
