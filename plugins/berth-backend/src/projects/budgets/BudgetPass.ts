import { isDeepStrictEqual } from 'node:util';
import { sleep, type ChangeSet, type TaskContext } from '@berth/kube';
import {
  apportion,
  BUDGET_KEY,
  hashOf,
  isChargedForPods,
  KINDS,
  larger,
  less,
  pooledCapabilityOf,
  quantitiesOf,
  shortagesOf,
  smaller,
  sumOf,
  usageOf,
  type Amounts,
} from '@berth/manifests';
import type { LRUCache } from 'lru-cache';
import type { Sharing } from '../../platform/config/sharingOf';
import { QUOTA_NAME } from '../controller/kinds';
import { expireAsks, openAsksOn } from './asks';
import { QuotaEditor } from './QuotaEditor';
import {
  awaitsRecount,
  beyond,
  chargeOf,
  limitsOf,
  usedBy,
  usedIn,
} from './quotaFigures';
import type { Member } from './readBudget';
import { wake } from './wake';

/** How long an object that the old limit admitted is given to be stored. */
const LANDING_MS = 1_000;
/** How many namespaces one unmet ask can have counted again. */
const MAX_SUSPECTS = 8;

export interface PassOptions extends Sharing {
  key: string;
  /** Namespaces that were shrunk, and whose pods have not been counted since. It outlasts a pass that fails. */
  unsettled: Set<string>;
  /** The budgets whose use was doubted too recently to be doubted again. */
  doubted: LRUCache<string, true>;
}

/**
 * Moves one budget between its namespaces. What one gives up is granted to
 * another only once the lower limit is enforced and its objects have been counted,
 * so the enforced limits never add up to more than the budget.
 */
export class BudgetPass {
  private readonly quotas: QuotaEditor;

  constructor(
    private readonly budget: Amounts,
    private readonly members: Member[],
    private readonly options: PassOptions,
    private readonly context: TaskContext,
  ) {
    this.quotas = new QuotaEditor(options.key, context);
  }

  async run(): Promise<ChangeSet> {
    let targets = this.targets();
    const unmet = () =>
      [...targets].filter(
        ([member, target]) => !isDeepStrictEqual(target, limitsOf(member)),
      );
    if (this.context.mode === 'observe') {
      return unmet().map(([{ name, quota }]) => ({
        ref: { ...KINDS.resourceQuota, namespace: name, name: QUOTA_NAME },
        action: quota ? 'configured' : 'created',
      }));
    }
    if (await this.recountForUnmetAsks(targets)) targets = this.targets();
    for (const [member, target] of targets) {
      await this.shrink(member, target);
      if (member.quota)
        member.quota = await expireAsks(member.quota, this.context);
    }
    const growing = unmet();
    const recounting = [...targets.keys()].filter(({ quota }) =>
      awaitsRecount(quota),
    );
    if (growing.length + recounting.length > 0) await this.settle(recounting);

    const raised: Member[] = [];
    const charged = sumOf(this.members.map(chargeOf));
    for (const [member, target] of growing)
      if (await this.grow(member, target, charged)) raised.push(member);
    await this.wakeWorkloads(raised, targets);
    return this.quotas.changes;
  }

  private targets(): Map<Member, Amounts> {
    const { key, floorPercent, keepFloors } = this.options;
    const isMovable = ({ paas, quota, leaving }: Member) =>
      paas !== undefined && (quota !== undefined || !leaving);
    const movable = this.members.filter(isMovable);
    const fixed = sumOf(
      this.members.filter(member => !isMovable(member)).map(chargeOf),
    );
    const budget = beyond(this.budget, fixed);
    const holdings = movable.map(member => ({
      hard: limitsOf(member),
      used: usedBy(member),
      needs: member.blocked.flatMap(({ needs }) => needs),
      asks: openAsksOn(member.quota),
      leaving: member.leaving,
    }));
    const limits = apportion(budget, holdings, {
      floorPercent,
      keepFloors,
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
    const given = kept.filter(
      resource => lowered[resource] < present[resource]!,
    );
    if (given.length > 0) {
      this.options.unsettled.add(member.name);
      const recount = !given.every(isChargedForPods);
      await this.quotas.write(member, { ...present, ...lowered }, { recount });
    } else if (
      member.quota.metadata.labels?.[BUDGET_KEY] !== this.options.key
    ) {
      await this.quotas.write(member, present);
    }
  }

  /**
   * Kubernetes goes on charging for a create that failed after the quota had
   * admitted it, as when the name is taken. So use that stands in the way of an
   * ask, and that no pod accounts for, is counted again. Resolves with whether to look anew.
   */
  private async recountForUnmetAsks(
    targets: Map<Member, Amounts>,
  ): Promise<boolean> {
    const { key, doubted } = this.options;
    const short = [...targets].flatMap(([member, target]) =>
      openAsksOn(member.quota).flatMap(({ cost }) =>
        shortagesOf(cost, less(target, usedBy(member))),
      ),
    );
    if (short.length === 0) return false;
    const suspects = [...targets.keys()]
      .map(member => {
        const used = usedIn(member.quota);
        const unseen = less(used, usageOf(member.pods));
        const amount = short.map(name => unseen[name] ?? 0n).reduce(larger);
        return { member, used, amount };
      })
      .filter(({ amount }) => amount > 0n)
      .sort((a, b) => Number(b.amount - a.amount))
      .slice(0, MAX_SUSPECTS);
    if (suspects.length === 0) return false;
    if (doubted.has(key)) {
      this.context.runAgainIn(doubted.getRemainingTTL(key));
      return false;
    }
    doubted.set(key, true);
    // A count would miss an object that is on its way, so a namespace must be quiet first.
    await sleep(LANDING_MS, this.context.signal);
    for (const member of this.members) this.quotas.refresh(member);
    const quiet = suspects
      .filter(({ member, used }) =>
        isDeepStrictEqual(used, usedIn(member.quota)),
      )
      .map(({ member }) => member);
    for (const member of quiet)
      await this.quotas.write(member, limitsOf(member), { recount: true });
    await this.quotas.untilEnforced(quiet);
    for (const member of quiet) this.quotas.refresh(member);
    return true;
  }

  /**
   * Editing a quota can erase an object that was just admitted from
   * `status.used`. So the pods are listed, and Kubernetes counts the rest again.
   */
  private async settle(recounting: Member[]): Promise<void> {
    const { client, signal } = this.context;
    const { key, unsettled } = this.options;
    const donors = this.members.filter(
      ({ name, quota }) => quota && unsettled.has(name),
    );
    if (donors.length + recounting.length > 0) {
      await this.quotas.untilEnforced([...donors, ...recounting]);
      await sleep(LANDING_MS, signal);
    }
    for (const member of recounting) await this.quotas.recount(member);
    await this.quotas.untilEnforced(recounting);
    for (const donor of donors)
      donor.pods = (
        await client.list(KINDS.pod, { namespace: donor.name })
      ).items;
    // The cache of a replica that has just taken over may lack the last leader's grants.
    const { items } = await client.list(KINDS.resourceQuota, {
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
    await this.quotas.write(member, limits);
    return true;
  }

  private async wakeWorkloads(
    raised: Member[],
    targets: Map<Member, Amounts>,
  ): Promise<void> {
    const waiting = raised.filter(({ blocked }) => blocked.length > 0);
    await this.quotas.untilEnforced(waiting);
    for (const { blocked, quota } of waiting) {
      const workloads = blocked.map(({ workload }) => workload);
      await wake(workloads, quota!.metadata.resourceVersion, this.context);
    }
    if (this.options.keepFloors || !this.options.asking) return;

    // A pod that fits only with the floors of others has to ask for them itself.
    const left = less(this.budget, sumOf(this.members.map(usedBy)));
    const fits = (cost: Amounts, room: Amounts) =>
      shortagesOf(cost, room).length === 0;
    const toAsk = [...targets].flatMap(([member, target]) =>
      member.blocked
        .filter(({ needs }) =>
          needs.some(
            ({ cost }) =>
              fits(cost, left) && !fits(cost, less(target, usedBy(member))),
          ),
        )
        .map(({ workload }) => workload),
    );
    await wake(toAsk, hashOf(JSON.stringify(quantitiesOf(left))), this.context);
  }
}
