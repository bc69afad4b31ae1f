import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  describeRef,
  hasStatus,
  refOf,
  type KubeClient,
  type KubeObject,
  type Live,
} from '@berth/kube';
import { PAAS_CONFIG } from '@berth/manifests';
import type { Caller } from '../access/Caller';
import type { Cluster } from '../clusters';
import { destinationOf } from './destinationOf';
import { Editable } from './Editable';
import { refOfChange, type ObjectChange, type Staging } from './Staging';

/** A status that is written between the read and the write makes the server refuse it. */
const TRIES = 5;
const ANY_KIND = new Editable();

export interface Change<T extends KubeObject> {
  before: Live<T>;
  after: Live<T>;
}

/** Which state of an object the user saw. */
interface Seen<T extends KubeObject> {
  kind: Pick<Editable<T>, 'versionOf'>;
  /** Afresh, and not from the cache. It throws if there is none. */
  read(): Promise<Live<T>>;
  version: string;
}

/** Runs a read and a write again while the object changes or goes between the two. */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasStatus(error, 404, 409) || tries === TRIES) throw error;
    }
  }
}

/** For the `catch` of a `create` whose name the user chose. */
export function refuseTakenName({ kind, metadata }: KubeObject) {
  return (error: unknown): never => {
    if (!hasStatus(error, 409) || error.reason !== 'AlreadyExists') throw error;
    const message = `${kind} ${metadata.name} already exists; choose another name`;
    throw Object.assign(new ConflictError(message), {
      findings: [{ field: 'metadata.name', message }],
    });
  };
}

/** Who writes, and where to. A `Visit` is one. */
interface Author {
  caller: Caller;
  cluster: Cluster;
  dryRun?: boolean;
  /** Takes the writes, in place of the cluster. */
  staging?: Staging;
  /** Whether the call could have gone to Git, and so must where config says that. */
  isProposable?: boolean;
}

type WriteOptions = { fieldManager: string; strict: boolean; dryRun: boolean };

/** Writes what the portal's forms and dialogs ask for. What it has written, the next read sees. */
export class Writer {
  private constructor(
    private readonly cluster: Cluster,
    readonly client: KubeClient,
    readonly dryRun: boolean,
    private readonly author?: Author,
  ) {}

  /** Writes as the caller, so that the cluster's RBAC decides and its audit log names the person. */
  static as(visit: Author, dryRun = visit.dryRun ?? false): Writer {
    const { caller, cluster } = visit;
    const client = cluster.client.as(caller.identityIn(cluster));
    return new Writer(cluster, client, dryRun, visit);
  }

  /** Only for an approved request. */
  static asBerth(cluster: Cluster): Writer {
    return new Writer(cluster, cluster.client, false);
  }

  /** The same, as a dry run. One that passes shows that the caller may make the change. */
  get trial(): Writer {
    return new Writer(this.cluster, this.client, true);
  }

  /** Leaves out the tools' marks: a copy that had them would be pruned. */
  create<T extends KubeObject>(object: T): Promise<Live<T>> {
    const metadata = {
      ...object.metadata,
      labels: ANY_KIND.own(object, 'labels'),
      annotations: ANY_KIND.own(object, 'annotations'),
    };
    const after = { ...object, metadata };
    return this.write({ after }, options =>
      this.client.create<T, Live<T>>(after, options),
    );
  }

  /** Replaces the object with what `change` makes of it, unless it is no longer as it was seen. */
  replace<T extends KubeObject>(
    seen: Seen<T>,
    change: (stored: Live<T>) => Live<T> | Promise<Live<T>>,
  ): Promise<Change<T>> {
    return this.atVersion(seen, async before => ({
      before,
      after: await this.update(await change(before)),
    }));
  }

  async delete<T extends KubeObject>(seen: Seen<T>): Promise<void> {
    await this.atVersion(seen, stored =>
      this.remove(stored, stored.metadata.resourceVersion),
    );
  }

  /** Deletes an object that was just read. */
  async remove(before: Live, resourceVersion?: string): Promise<void> {
    const { staging, dryRun } = this;
    this.refuseDirectWrite({ before });
    await this.client.delete(refOf(before), {
      uid: before.metadata.uid,
      resourceVersion,
      dryRun: dryRun || Boolean(staging),
    });
    staging?.add({ before }, async () => {});
  }

  /** For an object that was just read. */
  async update<T extends KubeObject>(after: Live<T>): Promise<Live<T>> {
    const before = await this.storedState(after);
    return this.write({ before, after }, options =>
      this.client.update(after, options),
    );
  }

  /** Merges `body` into the object. A `uid` or `resourceVersion` in it is a precondition. */
  async patch(object: KubeObject, body: object): Promise<Live> {
    return this.write({ before: await this.storedState(object) }, options =>
      this.client.patch(refOf(object), { type: 'merge', body }, options),
    );
  }

  /** For what the user may write but is never shown, such as a Secret. Without a version it must be new. */
  put<T extends KubeObject>(
    part: T,
    resourceVersion: string | undefined,
  ): Promise<Live> {
    const written = resourceVersion
      ? this.patch(
          { ...part, metadata: { ...part.metadata, resourceVersion } },
          { ...part, metadata: { resourceVersion } },
        )
      : this.create(part);
    return written.catch(error => {
      throw hasStatus(error, 404, 409) ? changedMeanwhile(part) : error;
    });
  }

  private get staging(): Staging | undefined {
    return this.dryRun ? undefined : this.author?.staging;
  }

  /** Only a pull request needs more of it than its version. */
  private async storedState(object: KubeObject): Promise<KubeObject> {
    return this.staging && object.kind !== 'Secret'
      ? this.client.get(refOf(object))
      : object;
  }

  /** Without `after`, the server's result stands for it. */
  private async write<T extends Live>(
    change: ObjectChange,
    send: (options: WriteOptions) => Promise<T>,
  ): Promise<T> {
    const { cluster, staging, author } = this;
    const options = { fieldManager: 'berth-portal', strict: true };
    const forGood = async () => {
      const written = await send({ ...options, dryRun: false });
      cluster.cache.record(written);
      // A write that changes nothing returns the version that someone else made.
      const { resourceVersion } = written.metadata;
      if (author && resourceVersion !== change.before?.metadata.resourceVersion)
        cluster.onUserWrite?.(written, author.caller.namesIn(cluster).user);
      return written;
    };
    this.refuseDirectWrite(change);
    if (!this.dryRun && !staging) return forGood();
    const tried = await send({ ...options, dryRun: true });
    staging?.add({ after: tried, ...change }, forGood);
    return tried;
  }

  private refuseDirectWrite(change: ObjectChange): void {
    const { kind, namespace } = refOfChange(change);
    const { author, cluster, dryRun, staging } = this;
    if (!author?.isProposable || dryRun || staging || kind === 'Secret') return;
    const isPlaced = namespace || kind === PAAS_CONFIG.kind;
    const git = isPlaced && destinationOf(cluster.settings, namespace);
    if (git && !git.directWrites)
      throw new NotAllowedError(
        `${namespace ?? `The ${kind}`} is changed only through Git; open a pull request, as with ?pullRequest=true`,
      );
  }

  private atVersion<T extends KubeObject, Result>(
    { kind, read, version }: Seen<T>,
    write: (stored: Live<T>) => Promise<Result>,
  ): Promise<Result> {
    return withRetries(async () => {
      const stored = await read();
      if (kind.versionOf(stored) === version) return write(stored);
      // The caller reads it next, and must see what stood in the way.
      this.cluster.cache.record(stored);
      throw changedMeanwhile(stored);
    });
  }
}

export function changedMeanwhile(object: KubeObject): ConflictError {
  return new ConflictError(
    `${describeRef(refOf(object))} was changed meanwhile; look at the change and try again`,
  );
}
