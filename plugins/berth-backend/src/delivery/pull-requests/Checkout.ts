import { posix } from 'node:path';
import { ConflictError } from '@backstage/errors';
import { describeRef, type KubeObject } from '@berth/kube';
import { firstOf } from '@berth/manifests';
import { HandoverError } from '../../platform/editing/HandoverError';
import { refOfChange, type ObjectChange } from '../../platform/editing/Staging';
import { remembered } from '../../platform/remembered';
import type { InWorker } from '../../platform/workers/Workers';
import { EDIT_FILE, type FileEdit } from '../files/editFile';
import type { Folder } from '../files/Folder';
import type { FileChange, Forge, ForgeFile } from '../forges/Forge';
import type { PullHead } from './StoredPull';

export interface WantedChange extends ObjectChange {
  /** What to file if Git lacks the object. One that a tool syncs from elsewhere has none. */
  adopted?: KubeObject;
}

interface Source {
  forge: Forge;
  folder: Folder;
  inWorker: InWorker;
  /** The head of the synced branch. */
  trunk: string;
  /** The pull request that is added to, and the head of its branch. */
  open?: { pull: PullHead; head: string };
}

/** The files that some changes touch. Only those are read. */
export class Checkout {
  private readonly reads = new Map<string, Promise<ForgeFile | undefined>>();
  private readonly edited = new Map<string, Buffer | undefined>();

  constructor(private readonly source: Source) {}

  async apply({ adopted, ...wanted }: WantedChange): Promise<void> {
    const { folder } = this.source;
    const ref = refOfChange(wanted);
    const found = folder.find(ref);
    if (!found && wanted.before) {
      const faults = folder.faults.map(({ message }) => message);
      const reason =
        faults.length > 0
          ? `It may be in a file that is not valid YAML, and is left alone: ${firstOf(faults, 3)}`
          : folder.generatorOf(ref);
      if (reason || !adopted)
        throw new HandoverError(
          reason ?? `The folder in Git has no document of ${describeRef(ref)}`,
        );
    }
    const { path, listedIn, ref: written } = found ?? folder.placeFor(ref);
    const change = JSON.stringify(
      found ? wanted : { after: adopted ?? wanted.after },
    );
    const exists = await this.edit(path, { object: { ref: written, change } });
    if (found && exists) return;
    for (const lister of listedIn) {
      const entry = posix.relative(posix.dirname(lister), path);
      await this.edit(lister, { resource: { entry, isListed: exists } });
    }
  }

  /** Those that differ from the branch. */
  async changedFiles(): Promise<FileChange[]> {
    const files: FileChange[] = [];
    for (const [path, bytes] of this.edited) {
      const old = await this.read(path, this.parent);
      const isSame = bytes && old ? bytes.equals(old.bytes) : !bytes && !old;
      if (!isSame) files.push({ path, bytes, version: old?.version });
    }
    return files;
  }

  get parent(): string {
    return this.source.open?.head ?? this.source.trunk;
  }

  /** Gives whether the file is still there. */
  private async edit(
    path: string,
    what: Pick<FileEdit, 'object' | 'resource'>,
  ): Promise<boolean> {
    const { folder, inWorker, open, trunk } = this.source;
    if (!folder.holds(path))
      throw new HandoverError(
        `${path} would have to change too, and is outside the folder`,
      );
    const { bytes, handover, unsynced, clash } = await inWorker(EDIT_FILE, {
      ...what,
      path,
      trunk: what.object && (await this.read(path, trunk))?.bytes,
      current: this.edited.has(path)
        ? this.edited.get(path)
        : (await this.read(path, this.parent))?.bytes,
    });
    if (handover) throw new HandoverError(handover);
    if (unsynced)
      throw new ConflictError(
        `Git is not as the cluster is: ${unsynced}. Wait for the sync, or make the change in Git`,
      );
    if (clash)
      throw Object.assign(
        new ConflictError(
          `An open pull request ${clash}; have it merged or close it first: ${open?.pull.url ?? open?.pull.branch}`,
        ),
        { pullRequest: open?.pull.id },
      );
    this.edited.set(path, bytes && Buffer.from(bytes));
    return Boolean(bytes);
  }

  private read(path: string, commit: string) {
    return remembered(this.reads, `${commit} ${path}`, () =>
      this.source.forge.read(path, commit),
    );
  }
}
