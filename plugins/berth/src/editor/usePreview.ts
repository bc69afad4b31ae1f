import { useEffect, useRef, useState } from 'react';
import { BerthError } from '@berth/plugin-berth-common';

const TYPING_MS = 400;
const RETRY_MS = 2_000;

export interface LivePreview<T> {
  value?: T;
  error?: BerthError;
  /** `value` is of an earlier draft. */
  isStale: boolean;
}

/** Calls `preview` once `input` has stopped changing. Without an input there is no preview. */
export function usePreview<T>(
  input: object | undefined,
  preview: () => Promise<T>,
): LivePreview<T> {
  const key = input && JSON.stringify(input);
  const latest = useRef(preview);
  latest.current = preview;
  const [last, setLast] = useState<Partial<LivePreview<T>> & { of?: string }>(
    {},
  );
  useEffect(() => {
    if (!key) return undefined;
    let isWanted = true;
    let timer = setTimeout(async function ask() {
      const outcome: Partial<LivePreview<T>> = await latest.current().then(
        value => ({ value }),
        error => ({ error }),
      );
      if (!isWanted) return;
      setLast({ ...outcome, of: key });
      // The user's limit says nothing of the draft, and passes by itself.
      if (outcome.error?.status === 429) timer = setTimeout(ask, RETRY_MS);
    }, TYPING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  if (!key) return { isStale: false };
  return last.of === key
    ? { ...last, isStale: false }
    : { value: last.value, isStale: true };
}
