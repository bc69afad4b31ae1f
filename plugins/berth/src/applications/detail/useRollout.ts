import { useMemo } from 'react';
import { useBackend } from '../../api/useBackend';
import { useClusterViews } from '../../workloads/diagnosis/useClusterViews';
import { ObjectApi } from '../../workloads/ObjectApi';
import { useUserTokens } from '../../workloads/stream/useUserTokens';
import { useWorkloads } from '../../workloads/stream/useWorkloads';
import type { Address } from '../paths';

/** The deployable's objects and pods, live, as the Kubernetes tab has them. */
export function useRollout(address: Address) {
  const backend = useBackend();
  const tokens = useUserTokens(
    useMemo(() => [address.cluster], [address.cluster]),
  );
  const live = useWorkloads({ deployable: address }, tokens.auth);
  const api = useMemo(
    () => new ObjectApi(backend, tokens.headersFor),
    [backend, tokens],
  );
  const views = useClusterViews(live.workloads, api);
  return { ...live, tokens, api, views, view: views.at(0) };
}

export type Rollout = ReturnType<typeof useRollout>;
