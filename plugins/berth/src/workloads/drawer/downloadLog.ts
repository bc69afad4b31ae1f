import type { ObjectApi } from '../ObjectApi';
import type { LogSource } from './useLog';

const TIMEOUT_MS = 5 * 60_000;

/** Saves all that the node has kept of the run, not only the lines on the page. */
export async function downloadLog(
  api: ObjectApi,
  { pod, container, previous }: LogSource,
): Promise<void> {
  const response = await api.log(
    pod,
    { container, previous },
    AbortSignal.timeout(TIMEOUT_MS),
  );
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${pod.name}-${container}${previous ? '-previous' : ''}.log`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
