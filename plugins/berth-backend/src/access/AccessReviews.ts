import { groupOf, type Identity, type Kind } from '@berth/kube';
import { LRUCache } from 'lru-cache';
import type { Cluster } from '../clusters';

/** A verb on a kind, in one namespace or else in all. */
export interface Right extends Kind {
  verb: string;
  namespace?: string;
}

const REUSE_MS = 5_000;
const TIMEOUT_MS = 3_000;

/** Asks clusters what a user may do. An answer is reused for 5 s from when it was asked for. */
export class AccessReviews {
  private readonly answers = new LRUCache<string, Promise<boolean>>({
    max: 50_000,
    ttl: REUSE_MS,
  });

  /** Throws if the cluster cannot say. Not for writes, which the cluster checks itself. */
  allows(cluster: Cluster, identity: Identity, right: Right): Promise<boolean> {
    const key = JSON.stringify([
      cluster.name,
      identity,
      right.verb,
      right.apiVersion,
      right.kind,
      right.namespace,
    ]);
    let answer = this.answers.get(key);
    if (!answer) {
      answer = review(cluster, identity, right);
      this.answers.set(key, answer);
      answer.catch(() => this.answers.delete(key));
    }
    return answer;
  }
}

async function review(
  { client }: Cluster,
  { user, groups = [] }: Identity,
  right: Right,
): Promise<boolean> {
  const { plural } = await client.discovery.require(right);
  const request = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SubjectAccessReview',
    spec: {
      user,
      // Impersonation adds this group, and a review must agree with it.
      groups: [...groups, 'system:authenticated'],
      resourceAttributes: {
        verb: right.verb,
        group: groupOf(right.apiVersion),
        resource: plural,
        namespace: right.namespace,
      },
    },
  };
  const { status } = await client.create<
    typeof request,
    { status: { allowed: boolean } }
  >(request, { timeoutMs: TIMEOUT_MS });
  return status.allowed;
}
