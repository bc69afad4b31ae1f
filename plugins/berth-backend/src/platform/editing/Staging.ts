import {
  describeRef,
  refOf,
  type KubeObject,
  type ObjectRef,
} from '@berth/kube';

/** Without `before` it is new, and without `after` it is deleted. */
export interface ObjectChange {
  before?: KubeObject;
  after?: KubeObject;
}

export const refOfChange = ({ before, after }: ObjectChange) =>
  refOf((after ?? before)!);

/** Collects the writes of one call that go to Git. Each has passed a dry run as the caller. */
export class Staging {
  /** The resource that the call is about, if that is not the last one that it writes. */
  about?: ObjectRef;
  private readonly staged = new Map<string, ObjectChange>();
  private readonly kept = new Map<string, () => Promise<unknown>>();

  /** `joining` is the id of an open pull request that takes them. */
  constructor(readonly joining?: string) {}

  get changes(): ObjectChange[] {
    return [...this.staged.values()];
  }

  /** A Secret never goes to Git. It keeps its `write` to the cluster. */
  add(change: ObjectChange, write: () => Promise<unknown>): void {
    const ref = refOfChange(change);
    const key = `${ref.apiVersion} ${describeRef(ref)}`;
    if (ref.kind === 'Secret') this.kept.set(key, write);
    else this.staged.set(key, change);
  }

  /** Call it once the pull request is open. A Secret is not deleted, since its user runs until the merge. */
  async writeSecrets(): Promise<void> {
    for (const write of this.kept.values()) await write();
  }
}
