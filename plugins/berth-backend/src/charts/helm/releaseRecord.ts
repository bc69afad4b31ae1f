import { gunzipSync, gzipSync } from 'node:zlib';
import { workerTask } from '../../platform/workers/WorkerTask';

// Each task takes `data.release` of a Secret in which Helm keeps a revision. A tenant can write anything there.

const MAX_RECORD_BYTES = 32 * 1024 * 1024;

interface ReleaseRecord {
  info?: { status?: string; description?: string; last_deployed?: unknown };
  chart?: { metadata?: { version?: unknown; appVersion?: unknown } };
}

export interface Deployed {
  version?: string;
  appVersion?: string;
  lastDeployed?: string;
}

export const summarizeRecord = workerTask(
  __filename,
  function summarize(release?: string): Deployed {
    const { info, chart } = decode(release);
    const text = (value: unknown) =>
      typeof value === 'string' ? value.slice(0, 200) : undefined;
    const time = new Date(text(info?.last_deployed) ?? NaN);
    return {
      version: text(chart?.metadata?.version),
      appVersion: text(chart?.metadata?.appVersion),
      lastDeployed: time.toJSON()?.replace(/\.\d+Z$/, 'Z'),
    };
  },
);

export const markRecordFailed = workerTask(
  __filename,
  function markFailed(release?: string): string {
    const record = decode(release);
    const info = {
      ...record.info,
      status: 'failed',
      description: 'Interrupted',
    };
    const packed = gzipSync(JSON.stringify({ ...record, info }));
    return btoa(packed.toString('base64'));
  },
);

/** A parser's message would quote the record. */
function decode(release = ''): ReleaseRecord {
  try {
    const packed = Buffer.from(atob(release), 'base64');
    const json = gunzipSync(packed, { maxOutputLength: MAX_RECORD_BYTES });
    return JSON.parse(json.toString()) ?? {};
  } catch {
    return {};
  }
}
