/** Often enough to look live, and seldom enough for a busy cluster to leave the page usable. */
const EVERY_MS = 250;

/** Runs `draw` at once after a quiet spell, and otherwise when the interval is over. Never after `signal` aborts. */
export function throttle(draw: () => void, signal: AbortSignal): () => void {
  let drawnAt = -Infinity;
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(
      () => {
        due = false;
        drawnAt = performance.now();
        if (!signal.aborted) draw();
      },
      Math.max(0, drawnAt + EVERY_MS - performance.now()),
    );
  };
}
