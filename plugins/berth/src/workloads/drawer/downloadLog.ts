import { saveFile } from '../../layout/saveFile';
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
  saveFile(
    `${pod.name}-${container}${previous ? '-previous' : ''}.log`,
    await response.blob(),
  );
}
