import type { KubeObject } from '@berth/kube';
import type { GitSync } from '@berth/plugin-berth-common';
import { problemFrom, type Outcome } from './outcomes';

/** A sync that fails leaves what runs as it is, so it is a warning. */
export function withSyncProblem(
  outcome: Outcome,
  {
    cluster,
    object,
    sync,
  }: { cluster: string; object: KubeObject; sync?: GitSync },
): Outcome {
  if (sync?.state !== 'failed') return outcome;
  const problem = problemFrom(cluster, object, {
    level: 'warning',
    title: 'Sync from Git fails',
    cause: `${sync.tool} cannot sync ${sync.name}, so what is merged does not reach ${object.metadata.name}.`,
    evidence: sync.error,
    nextStep: `Correct the file in Git, or show these words to whoever runs ${sync.tool}.`,
  });
  return { ...outcome, problems: [...outcome.problems, problem] };
}
