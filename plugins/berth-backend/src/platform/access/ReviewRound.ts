import { groupOf, NotServedError, reviewAccess } from '@berth/kube';
import type { Cluster } from '../clusters';
import { remembered, shared } from '../remembered';
import { actingAs, type Acting } from './actingAs';
import type { Names } from './identity';
import { reviewRules, rulesFor, type Rules } from './reviewRules';
import { isServedFromCache, keyOfRight, type Right } from './Right';

const TIMEOUT_MS = 3_000;

/**
 * What a cluster says of one user. Each question is asked once. The answers are
 * dropped together, so one that follows from another does not outlive it.
 */
export class ReviewRound {
  private readonly identities = new Map<Names, Promise<Acting>>();
  private readonly rules = new Map<string | undefined, Promise<Rules>>();
  private readonly reviews = new Map<string, Promise<boolean>>();
  private readonly decisions = new Map<string, Promise<boolean>>();
  private readonly batches = new Map<
    readonly Right[],
    Map<string | undefined, Promise<boolean[]>>
  >();

  constructor(
    private readonly cluster: Cluster,
    private readonly names: Names,
    private readonly onAnswer: (right: Right, allowed: boolean) => void,
  ) {}

  acting(): Promise<Acting> {
    return shared(this.identities, this.names, () =>
      actingAs(this.cluster, this.names),
    );
  }

  /** By a SubjectAccessReview, which every authorizer has a say in. */
  review(right: Right): Promise<boolean> {
    return shared(this.reviews, keyOfRight(right), async () => {
      const allowed = await this.ask(right);
      this.onAnswer(right, allowed);
      return allowed;
    });
  }

  /** Like `review`. Where RBAC alone decides, all rights in one namespace cost one call. */
  decide(right: Right): Promise<boolean> {
    return shared(this.decisions, keyOfRight(right), async () => {
      if (!(await this.acting()).rbacAlone) return this.review(right);
      const allowed =
        (await this.byRules({ ...right, namespace: undefined })) ||
        (await this.byRules(right));
      if (allowed === undefined) return this.review(right);
      this.onAnswer(right, allowed);
      return allowed;
    });
  }

  decideEach(rights: readonly Right[], namespace?: string): Promise<boolean[]> {
    const decide = (right: Right) =>
      this.decide({ ...right, namespace }).catch(error => {
        if (error instanceof NotServedError) return false;
        throw error;
      });
    return shared(
      remembered(this.batches, rights, () => new Map()),
      namespace,
      () => Promise.all(rights.map(decide)),
    );
  }

  /** Whether the user's rules grant it. `undefined` if they do not, and are not all. */
  async byRules(right: Right): Promise<boolean | undefined> {
    const [act, { identity, refusal }] = await Promise.all([
      this.actOf(right),
      this.acting(),
    ]);
    // Only the user can ask for their rules.
    if (refusal) return undefined;
    const { namespace } = right;
    const rules = await shared(this.rules, namespace, () =>
      reviewRules(this.cluster.client.as(identity), {
        namespace,
        timeoutMs: TIMEOUT_MS,
      }),
    );
    if (rulesFor(rules, act).some(rule => !rule.resourceNames?.length))
      return true;
    return rules.incomplete ? undefined : false;
  }

  private async ask(right: Right): Promise<boolean> {
    const [act, { identity, refusal }] = await Promise.all([
      this.actOf(right),
      this.acting(),
    ]);
    if (refusal && !isServedFromCache(right)) return false;
    const { user, groups = [], extra } = identity;
    // Impersonation adds this group, and a review must agree with it.
    const subject = {
      user,
      extra,
      groups: [...groups, 'system:authenticated'],
    };
    const { allowed } = await reviewAccess(this.cluster.client, act, {
      subject,
      timeoutMs: TIMEOUT_MS,
    });
    return allowed;
  }

  private async actOf(right: Right) {
    const { verb, apiVersion, subresource, namespace } = right;
    const { plural } = await this.cluster.client.discovery.require(right);
    const group = groupOf(apiVersion);
    return { verb, group, resource: plural, subresource, namespace };
  }
}
