import type { Health } from '@berth/plugin-berth-common';

/** Whether the health on the page quotes these words already. */
export function isTold(words: string, health?: Health): boolean {
  return (health?.problems ?? []).some(({ cause, evidence }) =>
    [cause, evidence].some(told => told?.includes(words)),
  );
}
