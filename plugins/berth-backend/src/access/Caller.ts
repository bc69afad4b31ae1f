import type {
  BackstageCredentials,
  BackstageUserInfo,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { Identity } from '@berth/kube';
import type { Cluster } from '../clusters';
import type { AccessReviews, Right } from './AccessReviews';
import { clusterIdentity } from './identity';

/** Reviews in flight for one request. */
const BATCH = 16;

/** Who sent a request: a user, or a service, which may read and nothing else. */
export class Caller {
  constructor(
    readonly credentials: BackstageCredentials,
    private readonly user: BackstageUserInfo | undefined,
    private readonly reviews: AccessReviews,
  ) {}

  /** Throws for a service, which is nobody in a cluster. */
  identityIn(cluster: Cluster): Identity {
    if (!this.user)
      throw new NotAllowedError(
        'A service token cannot act in a cluster; use the token of a user',
      );
    return clusterIdentity(this.user, cluster.settings.identity);
  }

  async may(cluster: Cluster, right: Right): Promise<boolean> {
    if (!this.user) return right.verb === 'list' && right.kind !== 'Secret';
    return this.reviews.allows(cluster, this.identityIn(cluster), right);
  }

  /** Those of the namespaces in which the caller has the right. */
  async namespacesWith(
    cluster: Cluster,
    right: Right,
    namespaces: Iterable<string | undefined>,
  ): Promise<Set<string | undefined>> {
    const candidates = [...new Set(namespaces)];
    if (candidates.length > 1 && (await this.may(cluster, right)))
      return new Set(candidates);
    const allowed = new Set<string | undefined>();
    for (let start = 0; start < candidates.length; start += BATCH) {
      await Promise.all(
        candidates.slice(start, start + BATCH).map(async namespace => {
          if (await this.may(cluster, { ...right, namespace }))
            allowed.add(namespace);
        }),
      );
    }
    return allowed;
  }
}
