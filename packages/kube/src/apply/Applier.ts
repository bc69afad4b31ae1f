import type { Informer } from '../cache/Informer';
import type { Scope } from '../cache/Reflector';
import type { WatchCache } from '../cache/WatchCache';
import { hasStatus } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import { inBatches } from '../inBatches';
import { messageOf } from '../Logger';
import {
  describeRef,
  groupOf,
  keyOf,
  refOf,
  sameKind,
} from '../objects/identity';
import type { Kind, KubeObject, Live } from '../objects/types';
import { inTurn } from '../inTurn';
import { isProblem, type Change, type ChangeSet } from './changeSet';
import { areCurrent, isCurrent, type Basis } from './currency';
import { differingFields, hasDrifted, isUpToDate } from './drift';
import { handOverReplicas } from './handOverReplicas';
import { fieldsToLose, inheritFields } from './inheritFields';
import { inStages, isGuard, isWorkload } from './order';
import { describeConflict, ownedIn, owns, type Owner } from './ownership';
import { prepare } from './prepare';
import { reclaimFields } from './reclaimFields';

export interface ApplyRequest {
  owner: Owner;
  /** All that the owner wants. Whatever else it owns within `scopes` is deleted. */
  objects: KubeObject[];
  /** One for each kind that the owner can have. A label selector keeps the rest of a kind out of the cache. */
  scopes: Scope[];
  /** Owned objects to neither change nor delete. */
  ignore?(live: Live): boolean;
  /** Owned objects from which an earlier controller's fields are removed unless they are still wanted. */
  inherits?(live: Live): boolean;
  /** Cached lists that decided `objects`. Like the owner, they are read afresh before anything is deleted. */
  bases?: Basis[];
  /** Returns what would be done, and writes nothing. */
  plan?: boolean;
}

/** Objects of one stage that are in flight together. */
const BATCH = 8;
const ATTEMPTS = 4;

/** No stored object has this version, so an apply that requires it can only create. */
const CREATE_ONLY = '1';

/** Makes the cluster hold what an owner wants. With nothing to change, it makes no API call. */
export class Applier {
  constructor(
    private readonly client: KubeClient,
    private readonly cache: WatchCache,
  ) {}

  /** Throws, before any write, if a cache is not in sync. One object's failure is an entry in the result. */
  async apply(request: ApplyRequest): Promise<ChangeSet> {
    const informers = await this.cache.synced(...request.scopes);
    const informerOf = (kind: Kind) =>
      informers.find(({ scope }) => sameKind(scope, kind));
    const wanted = new Set<string>();
    for (const object of request.objects) {
      const name = describeRef(refOf(object));
      if (wanted.has(identityOf(object)))
        throw new Error(`${name} is wanted twice`);
      if (!informerOf(object))
        throw new Error(`${name} is of a kind that no scope covers`);
      wanted.add(identityOf(object));
    }

    const changes: ChangeSet = [];
    const closedNamespaces = new Set<string | undefined>();
    // Nothing new goes into these. What they have is kept current, or a revoked member would stay.
    const outdatedNamespaces = new Set<string | undefined>();
    const unguardedNamespaces = new Set<string | undefined>();
    const isOwned = (ref: Change['ref']) => {
      const live = informerOf(ref)?.get(ref.name);
      return live !== undefined && owns(request.owner, live);
    };
    // Objects that are unchanged need no call, and an owner may have thousands.
    for (const stage of inStages(request.objects)) {
      const results = await inBatches(
        stage,
        BATCH,
        async (object): Promise<Change> => {
          await inTurn();
          const { name, namespace } = object.metadata;
          const informer = informerOf(object)!;
          const mustNotBeNew =
            outdatedNamespaces.has(namespace) ||
            (unguardedNamespaces.has(namespace) &&
              (isWorkload(object) || object.kind === 'RoleBinding'));
          if (
            closedNamespaces.has(namespace) ||
            (mustNotBeNew && !informer.get(name, namespace))
          ) {
            return {
              ref: refOf(object),
              action: 'skipped',
              message: 'its namespace is not ready',
            };
          }
          return reporting(
            object,
            this.applyOne(prepare(object, request.owner), informer, request),
          );
        },
      );
      for (const change of results) {
        changes.push(change);
        if (change.ref.kind === 'Namespace' && isProblem(change))
          (change.action === 'failed' && isOwned(change.ref)
            ? outdatedNamespaces
            : closedNamespaces
          ).add(change.ref.name);
        if (isGuard(change.ref) && change.action === 'conflict')
          unguardedNamespaces.add(change.ref.namespace);
      }
    }

    // Pruning goes ahead despite failures, or one taken name would keep a revoked binding alive.
    // Only a workload waits for its successor.
    const successorFailed = changes.some(
      change => isWorkload(change.ref) && isProblem(change),
    );
    const surplus = informers
      .flatMap(informer => ownedIn(informer, request.owner))
      .filter(live => !(successorFailed && isWorkload(live)))
      .filter(
        live =>
          !wanted.has(identityOf(live)) && !live.metadata.deletionTimestamp,
      );
    return [...changes, ...(await this.prune(surplus, request))];
  }

  private async applyOne(
    wanted: KubeObject,
    informer: Informer,
    request: ApplyRequest,
  ): Promise<Change> {
    const ref = refOf(wanted);
    let live = informer.get(ref.name, ref.namespace);
    if (!live && !request.plan) {
      try {
        await this.write(wanted, CREATE_ONLY);
        return { ref, action: 'created' };
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
      }
    }
    // The cache may lag, or select by a label that the holder of the name lacks.
    live ??= request.plan
      ? await this.client.find(ref)
      : await this.client.get(ref);
    if (!live) return { ref, action: 'created' };
    return this.onLatest(live, latest => this.update(wanted, latest, request));
  }

  /** Each write is for the version whose ownership was checked. If there is a later one, that is checked too. */
  private async onLatest(
    cached: Live,
    write: (live: Live) => Promise<Change>,
  ): Promise<Change> {
    let live = cached;
    for (let attempt = 1; ; attempt++) {
      try {
        return await write(live);
      } catch (error) {
        if (!hasStatus(error, 409) || attempt === ATTEMPTS) throw error;
        live = await this.client.get(refOf(live));
      }
    }
  }

  private async update(
    wanted: KubeObject,
    live: Live,
    request: ApplyRequest,
  ): Promise<Change> {
    const ref = refOf(wanted);
    if (!owns(request.owner, live))
      return {
        ref,
        action: 'conflict',
        message: describeConflict(request.owner, live),
      };
    if (request.ignore?.(live)) return { ref, action: 'ignored' };
    if (live.metadata.deletionTimestamp)
      return {
        ref,
        action: 'failed',
        message: 'it is being deleted, and will be made again once it is gone',
      };
    if (isUpToDate(wanted, live, this.cache.fieldManager))
      return { ref, action: 'unchanged' };
    const [before = live] = await this.cache.whole([live]);
    if (!request.plan) {
      const written = await this.overwrite(wanted, live, request);
      if (written.metadata.resourceVersion === live.metadata.resourceVersion)
        return { ref, action: 'unchanged' };
    }
    const lost =
      request.plan && request.inherits?.(live)
        ? await fieldsToLose(this.client, wanted, live, this.cache.fieldManager)
        : [];
    return {
      ref,
      action: 'configured',
      fields: [...lost, ...differingFields(wanted, before)],
      ...(hasDrifted(wanted, live, this.cache.fieldManager) && {
        isRepair: true,
      }),
    };
  }

  private async overwrite(
    wanted: KubeObject,
    live: Live,
    request: ApplyRequest,
  ): Promise<Live> {
    const { client } = this;
    const { fieldManager } = this.cache;
    // An orphaning delete takes the reference away, and a stale owner must not put it back.
    if (
      wanted.metadata.ownerReferences &&
      !live.metadata.ownerReferences &&
      !(await isCurrent(client, request.owner.resource))
    ) {
      throw new Error('its owner has just changed');
    }
    const inherited = request.inherits?.(live)
      ? await inheritFields(client, live, fieldManager)
      : live;
    const current = await handOverReplicas(
      client,
      wanted,
      inherited,
      fieldManager,
    );
    try {
      return await this.write(wanted, current.metadata.resourceVersion);
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
      const { metadata } = await reclaimFields(
        client,
        wanted,
        error,
        fieldManager,
      );
      return this.write(wanted, metadata.resourceVersion);
    }
  }

  private async write(
    wanted: KubeObject,
    resourceVersion: string,
  ): Promise<Live> {
    const written = await this.client.apply(
      { ...wanted, metadata: { ...wanted.metadata, resourceVersion } },
      { fieldManager: this.cache.fieldManager, force: true },
    );
    this.cache.record(written);
    return written;
  }

  private async prune(
    surplus: Live[],
    request: ApplyRequest,
  ): Promise<ChangeSet> {
    const changes: ChangeSet = [];
    const doomed: Live[] = [];
    for (const live of surplus) {
      if (request.ignore?.(live))
        changes.push({ ref: refOf(live), action: 'ignored' });
      else if (request.plan)
        changes.push({ ref: refOf(live), action: 'deleted' });
      else doomed.push(live);
    }
    const deleting = (live: Live) =>
      reporting(
        live,
        this.onLatest(live, latest => this.deleteOne(live, latest, request)),
      );
    // Once the cache has the change, another pass prunes by what is wanted then.
    if (
      doomed.length === 0 ||
      !(await isCurrent(this.client, request.owner.resource)) ||
      !(await areCurrent(this.client, request.bases ?? []))
    )
      return changes;
    for (const stage of inStages(doomed).reverse())
      for (const change of await inBatches(stage, BATCH, deleting))
        changes.push(change);
    return changes;
  }

  private async deleteOne(
    cached: Live,
    live: Live,
    request: ApplyRequest,
  ): Promise<Change> {
    const ref = refOf(live);
    const { uid, resourceVersion } = live.metadata;
    if (
      uid !== cached.metadata.uid ||
      !owns(request.owner, live) ||
      request.ignore?.(live)
    )
      return { ref, action: 'ignored' };
    await this.client.delete(ref, { uid, resourceVersion });
    return { ref, action: 'deleted' };
  }
}

function identityOf(object: KubeObject): string {
  return `${groupOf(object.apiVersion)} ${object.kind} ${keyOf(object.metadata)}`;
}

function reporting(object: KubeObject, work: Promise<Change>): Promise<Change> {
  return work.catch(error => ({
    ref: refOf(object),
    action: 'failed',
    message: messageOf(error),
  }));
}
