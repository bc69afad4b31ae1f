import type { ObjectRef } from '@berth/kube';
import type { PullRequestSummary } from '@berth/plugin-berth-common';
import type { NotePromotion } from '../../platform/clusters/contributions';
import type { ObjectChange } from '../../platform/editing/Staging';

/** All of a pull request but its steps, which can be large. */
export interface PullHead extends PullRequestSummary {
  repository: string;
  base: string;
  branch: string;
  commit?: string;
  /** All that it changes. They are in one namespace. */
  objects: ObjectRef[];
  warnings: string[];
}

/** What one person added at one time. */
export interface PullStep {
  by: string;
  at: string;
  /** Manifests, without passwords. */
  changes: ObjectChange[];
  effects: string[];
  /** What the histories are told when it is merged. */
  notes?: Parameters<NotePromotion>[];
}

export interface StoredPull extends PullHead {
  steps: PullStep[];
}

export const namespaceOf = ({ objects }: Pick<PullHead, 'objects'>) =>
  objects[0].namespace;

export function summaryOf(pull: PullHead): PullRequestSummary {
  const {
    repository,
    base,
    branch,
    commit,
    objects,
    warnings,
    steps,
    ...summary
  } = pull as StoredPull;
  return summary;
}
