import { saveFile } from '../../layout/saveFile';
import type { ObjectApi } from '../ObjectApi';
import { openLog, type LogSource } from './useLog';

const TIMEOUT_MS = 5 * 60_000;

/** Saves all that the node has kept of the run, not only the lines on the page. */
export async function downloadLog(
  api: ObjectApi,
  source: LogSource,
): Promise<void> {
  const { pods, container, previous } = source;
  const response = await openLog(
    api,
    source,
    {},
    AbortSignal.timeout(TIMEOUT_MS),
  );
  saveFile(
    `${pods.length > 1 ? 'all' : pods[0].name}-${container}${previous ? '-previous' : ''}.log`,
    await response.blob(),
  );
}
