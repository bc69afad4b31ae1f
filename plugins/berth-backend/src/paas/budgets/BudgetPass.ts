import { isDeepStrictEqual } from 'node:util';
import {
  hasStatus,
  refOf,
  sleep,
  type ChangeSet,
  type TaskContext,
} from '@berth/kube';
import {
  amountsOf,
  apportion,
  BUDGET_KEY,
  larger,
  largestOf,
  PAAS,
  PAAS_LABEL,
  pooledCapabilityOf,
  quantitiesOf,
  smaller,
  sumOf,
  usageOf,
  type Amounts,
  type Pod,
} from '@berth/manifests';
import { POD, QUOTA_NAME, RESOURCE_QUOTA, type ResourceQuota } from '../kinds';
import { writeShared } from '../shared/writeShared';
import type { Member } from './readBudget';

/** How long a pod that the old limit admitted is given to be stored. */
const LANDING_MS = 1_000;
const ENFORCED_WITHIN_MS = 10_000;
const WAKE_ANNOTATION = 'berth.dev/quota-raised';

export interface PassOptions {
  key: string;
  floorPercent: number;
  /** Namespaces that were shrunk, and whose pods have not been counted since. It outlasts a pass that fails. */
  unsettled: Set<string>;
}

const limitsOf = ({ quota }: Member) => amountsOf(quota?.spec?.hard);
const usedBy = ({ quota, pods }: Member) =>
  largestOf([amountsOf(quota?.status?.used), usageOf(pods)]);
/** The most that a namespace holds, or can take, by any account. */
const chargeOf = (member: Member) =>
  largestOf([
    limitsOf(member),
    amountsOf(member.quota?.status?.hard),
    usedBy(member),
  ]);
const isEnforced = (quota: ResourceQuota | undefined) =>
  isDeepStrictEqual(
    amountsOf(quota?.spec?.hard),
    amountsOf(quota?.status?.hard),
  );

/**
 * Moves one budget between its namespaces. What one gives up is granted to
 * another only once the lower limit is enforced and its pods have been counted,
 * so the enforced limits never add up to more than the budget.
 */
export class BudgetPass {
  private readonly changes: ChangeSet = [];

  constructor(
    private readonly budget: Amounts,
    private readonly members: Member[],
    private readonly options: PassOptions,
    private readonly context: TaskContext,
  ) {}

  async run(): Promise<ChangeSet> {
    const targets = this.targets();
    if (this.context.mode === 'observe') {
      return [...targets]
        .filter(
          ([member, target]) => !isDeepStrictEqual(target, limitsOf(member)),
        )
        .map(([{ name, quota }]) => ({
          ref: { ...RESOURCE_QUOTA, namespace: name, name: QUOTA_NAME },
          action: quota ? 'configured' : 'created',
        }));
    }
    for (const [member, target] of targets) await this.shrink(member, target);
    const growing = [...targets].filter(
      ([member, target]) => !isDeepStrictEqual(target, limitsOf(member)),
    );
    if (growing.length === 0) return this.changes;

    await this.settle();
    const raised: Member[] = [];
    const charged = sumOf(this.members.map(chargeOf));
    for (const [member, target] of growing)
      if (await this.grow(member, target, charged)) raised.push(member);
    await this.wake(raised.filter(({ blocked }) => blocked.length > 0));
    return this.changes;
  }

  private targets(): Map<Member, Amounts> {
    const { key, floorPercent } = this.options;
    const isMovable = ({ paas, quota, leaving }: Member) =>
      paas !== undefined && (quota !== undefined || !leaving);
    const movable = this.members.filter(isMovable);
    const fixed = sumOf(
      this.members.filter(member => !isMovable(member)).map(chargeOf),
    );
    const budget = Object.fromEntries(
      Object.entries(this.budget).map(([resource, amount = 0n]) => [
        resource,
        larger(0n, amount - (fixed[resource] ?? 0n)),
      ]),
    );
    const holdings = movable.map(member => ({
      hard: limitsOf(member),
      used: usedBy(member),
      needs: member.blocked.flatMap(({ needs }) => needs),
      leaving: member.leaving,
    }));
    const limits = apportion(budget, holdings, {
      floorPercent,
      keepSpare: pooledCapabilityOf(key) !== undefined,
    });
    return new Map(movable.map((member, at) => [member, limits[at]]));
  }

  private async shrink(member: Member, target: Amounts): Promise<void> {
    if (!member.quota) return;
    const present = limitsOf(member);
    const kept = Object.keys(present).filter(resource => resource in target);
    const lowered = Object.fromEntries(
      kept.map(resource => [
        resource,
        smaller(present[resource]!, target[resource]!),
      ]),
    );
    if (kept.some(resource => lowered[resource] < present[resource]!)) {
      this.options.unsettled.add(member.name);
      await this.write(member, { ...present, ...lowered });
    } else if (
      member.quota.metadata.labels?.[BUDGET_KEY] !== this.options.key
    ) {
      await this.write(member, present);
    }
  }

  /** Editing a quota can erase a pod that was just admitted from `status.used`, so the pods themselves are listed. */
  private async settle(): Promise<void> {
    const { client, signal } = this.context;
    const { key, unsettled } = this.options;
    const donors = this.members.filter(
      ({ name, quota }) => quota && unsettled.has(name),
    );
    if (donors.length > 0) {
      await this.untilEnforced(donors);
      await sleep(LANDING_MS, signal);
    }
    for (const donor of donors)
      donor.pods = (
        await client.list<Pod>(POD, { namespace: donor.name })
      ).items;
    // The cache of a replica that has just taken over may lack the last leader's grants.
    const { items } = await client.list<ResourceQuota>(RESOURCE_QUOTA, {
      labelSelector: `${BUDGET_KEY}=${key}`,
    });
    const live = new Map(
      items
        .filter(({ metadata }) => metadata.name === QUOTA_NAME)
        .map(quota => [quota.metadata.namespace, quota]),
    );
    signal.throwIfAborted();
    for (const member of this.members) {
      member.quota = live.get(member.name) ?? member.quota;
      unsettled.delete(member.name);
    }
  }

  /** Raises the limits as far towards `target` as the budget allows, and adds that to `charged`. */
  private async grow(
    member: Member,
    target: Amounts,
    charged: Amounts,
  ): Promise<boolean> {
    const [present, own] = [limitsOf(member), chargeOf(member)];
    const limits: Amounts = {};
    for (const [resource, wanted = 0n] of Object.entries(target)) {
      const others = (charged[resource] ?? 0n) - (own[resource] ?? 0n);
      const limit = larger(
        present[resource] ?? 0n,
        smaller(wanted, this.budget[resource]! - others),
      );
      limits[resource] = limit;
      charged[resource] = others + larger(limit, own[resource] ?? 0n);
    }
    if (isDeepStrictEqual(limits, present)) return false;
    await this.write(member, limits);
    return true;
  }

  /** A controller that was refused a pod backs off for minutes, and a change to its workload ends that. */
  private async wake(members: Member[]): Promise<void> {
    const { client, cache } = this.context;
    await this.untilEnforced(members);
    for (const { blocked, quota } of members) {
      const body = {
        metadata: {
          annotations: { [WAKE_ANNOTATION]: quota!.metadata.resourceVersion },
        },
      };
      await Promise.all(
        blocked.map(({ workload }) =>
          client
            .patch(
              refOf(workload),
              { type: 'merge', body },
              { fieldManager: cache.fieldManager },
            )
            .catch(ignoreGone),
        ),
      );
    }
  }

  private async untilEnforced(members: Member[]): Promise<void> {
    const { cache, signal } = this.context;
    const quotas = cache.informer<ResourceQuota>(RESOURCE_QUOTA);
    const startedAt = performance.now();
    for (const { name } of members) {
      while (!isEnforced(quotas.get(QUOTA_NAME, name))) {
        signal.throwIfAborted();
        if (performance.now() - startedAt > ENFORCED_WITHIN_MS)
          throw new Error(
            `ResourceQuota ${name}/${QUOTA_NAME} is not enforced; see that the controller manager runs`,
          );
        await sleep(25, signal);
      }
    }
  }

  /** Fails if the quota has changed since it was read, for instance by admitting a pod. */
  private async write(member: Member, limits: Amounts): Promise<void> {
    const { name, uid } = member.paas!.metadata;
    const wanted = {
      ...RESOURCE_QUOTA,
      metadata: {
        name: QUOTA_NAME,
        namespace: member.name,
        labels: { [PAAS_LABEL]: name, [BUDGET_KEY]: this.options.key },
        ownerReferences: [
          { ...PAAS, name, uid, controller: true, blockOwnerDeletion: true },
        ],
      },
      spec: { hard: quantitiesOf(limits) },
    };
    const change = await writeShared(wanted, member.quota, this.context);
    this.changes.push(change);
    member.quota = this.context.cache
      .informer<ResourceQuota>(RESOURCE_QUOTA)
      .get(QUOTA_NAME, member.name);
  }
}

function ignoreGone(error: unknown): void {
  if (!hasStatus(error, 404)) throw error;
}
