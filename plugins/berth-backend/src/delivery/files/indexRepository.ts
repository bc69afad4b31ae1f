import { posix } from 'node:path';
import { refOf, type KubeObject, type ObjectRef } from '@berth/kube';
import { getAt, readYaml, YamlError } from '@berth/manifests';
import { Parser } from 'tar';
import { workerTask } from '../../platform/workers/WorkerTask';
import { readKustomization, type Kustomization } from './readKustomization';

/** What one commit holds. */
export interface RepositoryIndex {
  paths: string[];
  documents: (ObjectRef & { path: string })[];
  kustomizations: Kustomization[];
  /** The files that are not valid YAML. */
  faults: { path: string; message: string }[];
}

const MAX = { files: 100_000, bytes: 256 * 2 ** 20 };
const MANIFEST = /\.(ya?ml|json)$/i;
export const KUSTOMIZATION = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;

/** The Kubernetes objects of one document. A `List` is opened. */
export function objectsIn(value: unknown): KubeObject[] {
  const items =
    getAt(value, ['kind']) === 'List' ? getAt(value, ['items']) : [value];
  return (Array.isArray(items) ? items : []).filter(item =>
    [item?.apiVersion, item?.kind, item?.metadata?.name].every(
      field => typeof field === 'string',
    ),
  );
}

/** The folders above a path, the nearest first. The root is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}

/** Gives the `RepositoryIndex` as JSON. */
async function indexRepository(archive: Uint8Array): Promise<string> {
  const files = await unpack(archive);
  const index: RepositoryIndex = {
    paths: [...files.keys()],
    documents: [],
    kustomizations: [],
    faults: [],
  };
  const valuesAt = (path: string) =>
    readYaml(files.get(path) ?? new Uint8Array(), path, 'kubernetes').map(
      ({ value }) => value,
    );
  for (const [path, bytes] of files) {
    // A chart's templates are not YAML until Helm has filled them in.
    if (
      !bytes ||
      foldersAbove(path).some(folder =>
        files.has(posix.join(folder, 'Chart.yaml')),
      )
    )
      continue;
    try {
      if (KUSTOMIZATION.test(path))
        index.kustomizations.push(readKustomization(path, valuesAt));
      else
        for (const object of valuesAt(path).flatMap(objectsIn))
          index.documents.push({ ...refOf(object), path });
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      index.faults.push({ path, message: error.message });
    }
  }
  return JSON.stringify(index);
}

export const INDEX_REPOSITORY = workerTask(__filename, indexRepository);

/** Every path but those of folders, with the content of the files that may hold manifests. A link has none. */
function unpack(archive: Uint8Array): Promise<Map<string, Buffer | undefined>> {
  const files = new Map<string, Buffer | undefined>();
  let size = 0;
  return new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        // Each forge puts the tree in one folder.
        const path = entry.path.replace(/^[^/]*\//, '');
        const isRead =
          entry.type === 'File' &&
          (MANIFEST.test(path) || KUSTOMIZATION.test(path));
        if (entry.type !== 'Directory') files.set(path, undefined);
        size += isRead ? entry.size : 0;
        if (files.size > MAX.files || size > MAX.bytes)
          parser.abort(
            new Error(
              `The repository has over ${MAX.files} files or ${MAX.bytes / 2 ** 20} MiB of YAML, which is the most that Berth reads`,
            ),
          );
        const chunks: Buffer[] = [];
        if (isRead)
          entry
            .on('data', chunk => chunks.push(chunk))
            .on('end', () => files.set(path, Buffer.concat(chunks)));
        else entry.resume();
      },
    });
    parser.on('error', reject).on('end', () => resolve(files));
    parser.end(Buffer.from(archive));
  });
}
