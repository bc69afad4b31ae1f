import { useEffect, useState } from 'react';
import type { DeployablePreview } from '@berth/plugin-berth-common';
import {
  clusterPath,
  useBackend,
  type BackendError,
} from '../../api/useBackend';
import type { Draft } from '../../editor';

const TYPING_MS = 400;

export interface LivePreview {
  value?: DeployablePreview;
  error?: BackendError;
  /** `value` is of an earlier draft. */
  isStale: boolean;
}

/** Has the backend try `manifest` once the user stops typing. `version` makes it an edit. */
export function usePreview(
  cluster: string,
  manifest: Draft | undefined,
  version?: string,
): LivePreview {
  const backend = useBackend();
  const [last, setLast] = useState<
    Omit<LivePreview, 'isStale'> & { of?: Draft }
  >({});
  useEffect(() => {
    if (!manifest) return undefined;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const outcome = await backend
        .post<DeployablePreview>(clusterPath(cluster, 'deployables/preview'), {
          manifest,
          version,
        })
        .then(
          value => ({ value }),
          error => ({ error }),
        );
      if (isWanted) setLast({ ...outcome, of: manifest });
    }, TYPING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [backend, cluster, manifest, version]);
  if (!manifest) return { isStale: false };
  return last.of === manifest
    ? { ...last, isStale: false }
    : { value: last.value, isStale: true };
}
