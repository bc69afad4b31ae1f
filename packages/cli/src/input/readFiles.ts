import {
  createReadStream,
  existsSync,
  readdirSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import type { Terminal } from '../Terminal';

/** One byte more than any reader takes, so that an endless file ends. */
const MAX_BYTES = 32 * 1024 * 1024 + 1;

export interface InputFile {
  name: string;
  bytes: Uint8Array;
  /** Found in a folder, where not every file need be a manifest. */
  isFound?: boolean;
}

/** The files in order, each once. A folder gives its YAML and JSON files at any depth, by name. */
export async function readFiles(
  paths: string[],
  terminal: Terminal,
): Promise<InputFile[]> {
  const seen = new Set<string>();
  const files: InputFile[] = [];
  for (const path of paths) {
    if (path === '-') {
      if (!seen.has(path)) files.push(await readFile(path, terminal));
      seen.add(path);
      continue;
    }
    const names = [...filesAt(path, seen)];
    for (const name of names)
      files.push({
        ...(await readFile(name, terminal)),
        isFound: name !== path,
      });
  }
  return files;
}

/** `-` is standard input. */
export async function readFile(
  name: string,
  terminal: Terminal,
): Promise<InputFile> {
  if (name === '-') {
    if (!terminal.read)
      throw new Error('there is no input; name a file, or pipe one in');
    return { name: '<stdin>', bytes: await terminal.read() };
  }
  try {
    return {
      name,
      bytes: await buffer(createReadStream(name, { end: MAX_BYTES - 1 })),
    };
  } catch (error) {
    throw fileError(name, error);
  }
}

export function fileError(name: string, error: unknown): Error {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new Error(
    `${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
  );
}

function* filesAt(path: string, seen: Set<string>): Generator<string> {
  let entries;
  try {
    const stats = statSync(path);
    // A pipe, as from `<(…)`, has no real path.
    const real =
      stats.isFile() || stats.isDirectory() ? realpathSync(path) : path;
    if (seen.has(real)) return;
    seen.add(real);
    entries = stats.isDirectory() ? readdirSync(path).sort() : undefined;
  } catch (error) {
    throw fileError(path, error);
  }
  if (!entries) {
    yield path;
    return;
  }
  for (const entry of entries.filter(
    name => !/^(\.|node_modules$)/.test(name),
  )) {
    const child = join(path, entry);
    const isFolder = statSync(child, { throwIfNoEntry: false })?.isDirectory();
    // A Helm chart's templates are not YAML yet.
    if (
      isFolder
        ? !existsSync(join(child, 'Chart.yaml'))
        : /\.(ya?ml|json)$/i.test(entry)
    )
      yield* filesAt(child, seen);
  }
}
