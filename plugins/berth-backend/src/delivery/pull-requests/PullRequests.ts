import { randomUUID } from 'node:crypto';
import { ConflictError, InputError } from '@backstage/errors';
import { controllerOf, describeRef, type ObjectRef } from '@berth/kube';
import { isSame, KINDS } from '@berth/manifests';
import type { HealthItemType, PageLinks } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import type { NotePromotion } from '../../platform/clusters/contributions';
import {
  destinationOf,
  type Destination,
} from '../../platform/editing/destinationOf';
import { HandoverError } from '../../platform/editing/HandoverError';
import { refOfChange } from '../../platform/editing/Staging';
import type { InWorker } from '../../platform/workers/Workers';
import { Folder } from '../files/Folder';
import type { ForgePull } from '../forges/Forge';
import { ForgeError } from '../forges/ForgeApi';
import { Checkout, type WantedChange } from './Checkout';
import type { PullStore } from './PullStore';
import type { Repositories } from './Repositories';
import {
  namespaceOf,
  type PullHead,
  type PullStep,
  type StoredPull,
} from './StoredPull';
import { branchFor, describePull, messageOf, titleOf } from './wording';

const MAX = { steps: 50, openInNamespace: 200 };

/** Changes that may be made, on their way to Git. */
export interface Order extends Pick<PullStep, 'by' | 'effects' | 'notes'> {
  about: ObjectRef;
  aboutType?: HealthItemType;
  changes: WantedChange[];
  /** The id of an open pull request to add them to. */
  joining?: string;
  /** Asked when its turn has come. Another replica may have done it meanwhile, and someone closed that. */
  isDue?(): Promise<boolean>;
  inWorker: InWorker;
}

/**
 * Opens pull requests, and keeps their record. An object has one open pull request at most.
 * Its branch is named and stored before the forge hears of it, so an attempt that is repeated
 * or cut short finds what the last one made.
 */
export class PullRequests {
  constructor(
    readonly store: PullStore,
    readonly repositories: Repositories,
    private readonly services: {
      links: PageLinks;
      notePromotion: NotePromotion;
    },
  ) {}

  async open(cluster: Cluster, order: Order): Promise<StoredPull> {
    const [namespace, other] = new Set(
      order.changes.map(change => refOfChange(change).namespace),
    );
    if (other)
      throw new InputError(
        `One pull request cannot change both ${namespace} and ${other}`,
      );
    const destination = destinationOf(cluster.settings, namespace);
    if (!destination)
      throw new InputError(
        `${namespace ?? 'The cluster'} has no place in Git; an administrator can set berth.clusters.${cluster.name}.${namespace ? '' : 'projects.'}git`,
      );
    const folder = await folderOf(
      cluster,
      destination,
      order.about.name,
      namespace,
    );
    const step = {
      by: order.by,
      at: new Date().toISOString(),
      changes: order.changes.map(({ before, after }) => ({ before, after })),
      effects: order.effects,
      notes: order.notes,
    };
    return this.store
      .locked(cluster.name, namespace, () =>
        this.commit(cluster, { ...destination, folder }, order, step),
      )
      .catch(error => {
        throw error instanceof HandoverError
          ? new HandoverError(error.reason, step.changes)
          : error;
      });
  }

  /** Runs `work` on the pull request as it is stored now, while nobody else changes it. */
  change(
    known: PullHead,
    work: (pull: StoredPull) => Promise<StoredPull | undefined>,
  ) {
    return this.store.locked(known.cluster, namespaceOf(known), async () => {
      const pull = await this.store.find(known.cluster, known.id);
      return pull && work(pull);
    });
  }

  close(known: PullHead): Promise<StoredPull | undefined> {
    return this.change(known, async stored => {
      const pull = await this.refresh(stored);
      if (pull?.state !== 'open') return pull;
      return this.record(
        pull,
        await this.repositories.forgeOf(pull.repository).close(pull.number!),
      );
    });
  }

  /** Only within `change`. It finishes an attempt that was cut short, or forgets one that made nothing. */
  async refresh(pull: StoredPull): Promise<StoredPull | undefined> {
    const { state, repository, branch, base } = pull;
    if (state !== 'open' && state !== 'opening') return pull;
    const forge = this.repositories.forgeOf(repository);
    const found = pull.number
      ? await forge.get(pull.number)
      : await forge.find(branch, base);
    if (found) return this.record(pull, found);
    if (await forge.headOf(branch))
      return this.record(
        pull,
        await forge.open(branch, base, this.textOf(pull)),
      );
    await this.store.remove(pull.id);
    return undefined;
  }

  /** Only within `change`. Stores what the forge says. */
  async record(
    pull: StoredPull,
    { number, url, state, commit }: ForgePull,
  ): Promise<StoredPull> {
    if (state === pull.state || !['opening', 'open'].includes(pull.state))
      return pull;
    const saved = await this.store.save({
      ...pull,
      number,
      url,
      state,
      commit,
    });
    for (const [cluster, note] of state === 'merged'
      ? pull.steps.flatMap(({ notes = [] }) => notes)
      : [])
      await this.services.notePromotion(cluster, {
        ...note,
        changes: [...note.changes, `by pull request ${number}`],
      });
    return saved;
  }

  private async commit(
    cluster: Cluster,
    destination: Destination,
    order: Order,
    step: PullStep,
  ): Promise<StoredPull> {
    if ((await order.isDue?.()) === false)
      throw new ConflictError('It has been done meanwhile');
    const { repository, branch: base } = destination;
    const forge = this.repositories.forgeOf(repository);
    const objects = step.changes.map(refOfChange);
    const earlier = await this.openFor(
      cluster,
      destination,
      objects,
      order.joining,
    );
    const trunk = await forge.headOf(base);
    const head = earlier && (await forge.headOf(earlier.branch));
    if (!trunk || (earlier && !head))
      throw new ForgeError(
        `${repository} has no branch ${trunk ? earlier!.branch : base} that Berth's token can see`,
      );

    const index = await this.repositories.indexOf(repository, trunk);
    const folder = new Folder(index, destination.folder, destination.isOwn);
    const open = earlier && { pull: earlier, head: head! };
    const checkout = new Checkout({
      forge,
      folder,
      trunk,
      open,
      inWorker: order.inWorker,
    });
    for (const change of order.changes) await checkout.apply(change);
    const files = await checkout.changedFiles();
    if (files.length === 0 && !earlier)
      throw new ConflictError(
        'This changes nothing in Git. If the cluster differs, it has not been synced yet',
      );
    if (
      earlier?.steps.some(({ changes }) => isSame(changes, step.changes)) &&
      files.length === 0
    )
      return earlier;
    if (earlier && earlier.steps.length >= MAX.steps)
      throw new ConflictError(
        `The open pull request has ${MAX.steps} changes, which is the most; have it merged first`,
      );

    const old = earlier ?? newPull(cluster, destination, order, step);
    const pull = {
      ...old,
      objects: [
        ...new Map(
          [...old.objects, ...objects].map(ref => [describeRef(ref), ref]),
        ).values(),
      ],
      authors: [...new Set([...old.authors, step.by])],
      steps: [...old.steps, step],
      warnings: folder.faults.slice(0, 10).map(({ message }) => message),
    };
    if (!earlier) await this.store.save(pull);
    const { branch, number } = pull;
    const message = messageOf(order.about, step);
    if (files.length > 0)
      await forge.commit({
        branch,
        base: earlier ? undefined : base,
        parent: checkout.parent,
        message,
        files,
      });
    if (!number)
      return this.record(
        pull,
        await forge.open(branch, base, this.textOf(pull)),
      );

    const described = await forge.describe(number, this.textOf(pull));
    if (described.state === 'open') return this.store.save(pull);
    await this.record(old, described);
    throw new ConflictError(
      `The open pull request was ${described.state} just now, perhaps without this change; try again`,
    );
  }

  /** The one that changes any of the objects, as the forge has it now. */
  private async openFor(
    { name }: Cluster,
    { repository, branch }: Destination,
    objects: ObjectRef[],
    joining?: string,
  ) {
    const names = objects.map(describeRef);
    const namespaces = [objects[0].namespace ?? ''];
    const all = await this.store.list({
      cluster: name,
      namespaces,
      states: ['opening', 'open'],
    });
    const found: StoredPull[] = [];
    for (const { id, ...head } of all) {
      const isRelated =
        id === joining ||
        head.objects.some(ref => names.includes(describeRef(ref)));
      if (!isRelated || head.repository !== repository || head.base !== branch)
        continue;
      const pull = await this.refresh((await this.store.find(name, id))!);
      if (pull?.state === 'open') found.push(pull);
    }
    if (found.length > 1)
      throw new ConflictError(
        `Several open pull requests change this; have them merged first: ${found.map(({ url }) => url).join(', ')}`,
      );
    if (found.length === 0 && all.length >= MAX.openInNamespace)
      throw new ConflictError(
        `The namespace has ${MAX.openInNamespace} open pull requests, which is the most; merge or close some`,
      );
    return found.at(0);
  }

  private textOf(pull: StoredPull) {
    return describePull(
      pull,
      this.services.links.pullRequest(pull.cluster, pull.id),
    );
  }
}

function newPull(
  cluster: Cluster,
  { repository, branch: base }: Destination,
  { about, aboutType }: Order,
  step: PullStep,
): StoredPull {
  const id = randomUUID();
  return {
    id,
    cluster: cluster.name,
    state: 'opening',
    title: titleOf(about, step.changes),
    object: about,
    objectType: aboutType,
    repository,
    base,
    branch: branchFor(about, id),
    createdAt: step.at,
    updatedAt: step.at,
    objects: [],
    authors: [],
    steps: [],
    warnings: [],
  };
}

/** An object without a namespace is a project, or the PaasConfig, and stands for both placeholders. */
async function folderOf(
  { cache }: Cluster,
  { folder }: Destination,
  name: string,
  namespace?: string,
): Promise<string> {
  const home =
    namespace &&
    folder.includes('{project}') &&
    (await cache.find(KINDS.namespace, namespace));
  const project = namespace ? home && controllerOf(home)?.name : name;
  if (!project && folder.includes('{project}'))
    throw new InputError(
      `${namespace} belongs to no project, so it has no folder in Git`,
    );
  return folder
    .replaceAll('{namespace}', namespace ?? name)
    .replaceAll('{project}', project || '');
}
