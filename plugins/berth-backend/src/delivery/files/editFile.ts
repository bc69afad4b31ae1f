import { sameKind, type KubeObject, type ObjectRef } from '@berth/kube';
import { getAt, inVersion, isSame, reapply, YamlError } from '@berth/manifests';
import { HandoverError } from '../../platform/editing/HandoverError';
import type { ObjectChange } from '../../platform/editing/Staging';
import { workerTask } from '../../platform/workers/WorkerTask';
import { carry, isWithin } from './carry';
import { objectsIn } from './indexRepository';
import { YamlFile } from './YamlFile';

export interface FileEdit {
  path: string;
  /** At the head of the synced branch. */
  trunk?: Uint8Array;
  /** With what the pull request has changed so far. */
  current?: Uint8Array;
  /** `ref` has the namespace that the document itself gives. `change` is JSON. */
  object?: { ref: ObjectRef; change: string };
  /** For a kustomization. */
  resource?: { entry: string; isListed: boolean };
}

/** Without `bytes` or a reason, the file is to be deleted. */
export interface EditedFile {
  bytes?: Uint8Array;
  handover?: string;
  /** How the synced branch differs from what the user saw. */
  unsynced?: string;
  /** What the pull request changes in another way. */
  clash?: string;
}

function editFile(edit: FileEdit): EditedFile {
  try {
    const file = new YamlFile(edit.path, edit.current);
    const obstacle = edit.resource
      ? list(file, edit.resource)
      : change(file, edit);
    return obstacle ?? { bytes: file.bytes };
  } catch (error) {
    if (error instanceof YamlError)
      return { handover: `${error.message}. The file is left alone` };
    if (error instanceof HandoverError) return { handover: error.reason };
    throw error;
  }
}

export const EDIT_FILE = workerTask(__filename, editFile);

/** In a sorted list it takes its place, where it is less likely to collide with another pull request. */
function list(
  file: YamlFile,
  { entry, isListed }: NonNullable<FileEdit['resource']>,
): undefined {
  const at = file.values.findIndex(Boolean);
  const kustomization = file.values[at] as { resources?: string[] | null };
  const old = kustomization.resources ?? [];
  const others = old.filter(each => each.replace(/^\.\//, '') !== entry);
  if (isListed === others.length < old.length) return;
  const added = [...others, entry];
  const isSorted = isSame(old, old.toSorted());
  const resources = isListed ? (isSorted && added.toSorted()) || added : others;
  file.change(at, { ...kustomization, resources });
}

function change(
  file: YamlFile,
  { path, trunk, object }: FileEdit,
): EditedFile | undefined {
  const { ref } = object!;
  const { before, after }: ObjectChange = JSON.parse(object!.change);
  const filed = find(new YamlFile(path, trunk), ref)?.object;
  const { at, object: proposed } = find(file, ref) ?? {};

  let wanted = after;
  if (filed && after) {
    const [was, will] = [before ?? after, after].map(each =>
      inVersion(each, filed.apiVersion),
    );
    if (will.apiVersion !== filed.apiVersion)
      throw new HandoverError(
        `${path} has it in the version ${filed.apiVersion}, and the form in ${will.apiVersion}`,
      );
    if (!before && !isWithin(filed, will))
      return { unsynced: `${path} has it already` };
    const { value, clashes } = carry(was, will, filed);
    if (clashes.length > 0)
      return {
        unsynced: `${path} has another ${clashes.join(', ')} than the cluster`,
      };
    wanted = value as KubeObject;
  }

  if (!isSame(proposed, filed) && !isSame(proposed, wanted)) {
    if (!filed || !proposed || !wanted)
      return {
        clash: `${filed ? (proposed && 'changes') || 'deletes' : 'creates'} it`,
      };
    const { value, clashes } = reapply(filed, wanted, proposed);
    if (clashes.length > 0)
      return { clash: `changes ${clashes.join(', ')} too` };
    wanted = value as KubeObject;
  }

  if (at === undefined) {
    if (wanted) file.add(wanted);
  } else if (file.values[at] !== proposed) {
    const holder = file.values[at] as { items: unknown[] };
    const items = holder.items.flatMap(item =>
      item === proposed ? (wanted ?? []) : item,
    );
    file.change(at, { ...holder, items });
  } else if (wanted) file.change(at, wanted);
  else file.remove(at);
  return undefined;
}

function find({ values }: YamlFile, ref: ObjectRef) {
  return values
    .flatMap((value, at) => objectsIn(value).map(object => ({ at, object })))
    .find(
      ({ object }) =>
        sameKind(object, ref) &&
        object.metadata.name === ref.name &&
        (getAt(object, ['metadata', 'namespace']) || undefined) ===
          ref.namespace,
    );
}
