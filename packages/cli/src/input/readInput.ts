import { admit } from '../kinds/admit';
import { isLayerKind, isResource } from '../kinds/definitions';
import { identityOf } from '../kinds/World';
import type { Problem } from '../Problem';
import type { Terminal } from '../Terminal';
import { readFiles, type InputFile } from './readFiles';
import { readSettings, type Settings } from './readSettings';
import { readSources } from './readSources';
import type { Source } from './Source';

export interface InputOptions {
  paths: string[];
  with?: string[];
  namespace?: string;
  config?: string;
  cluster?: string;
}

export interface Input {
  /** What the command is about, as the API server would store it. What it would refuse is left out. */
  targets: Source[];
  /** Those, after what `--with` names. */
  all: Source[];
  settings: Settings;
  problems: Problem[];
}

export function readTargetFiles(
  { paths }: InputOptions,
  terminal: Terminal,
): Promise<InputFile[]> {
  return readFiles(paths.length > 0 ? paths : ['-'], terminal);
}

/** Throws if there is nothing at all, as when the command before it in a pipe has failed. */
export async function readInput(
  options: InputOptions,
  terminal: Terminal,
  files?: InputFile[],
): Promise<Input> {
  const { namespace = 'default' } = options;
  const settings = await readSettings(options, terminal);
  const targets = admitted(
    files ?? (await readTargetFiles(options, terminal)),
    namespace,
  );
  const others = admitted(
    await readFiles(options.with ?? [], terminal),
    namespace,
  );
  if (targets.sources.length + targets.problems.length === 0)
    throw new Error('the input holds no Kubernetes object');
  return {
    targets: targets.sources,
    all: [...others.sources, ...targets.sources],
    settings,
    problems: [...others.problems, ...targets.problems],
  };
}

function admitted(files: InputFile[], namespace: string) {
  const { sources: read, problems } = readSources(files, namespace);
  const sources = new Map<string, Source>();
  for (const source of read) {
    const { findings, manifest } = admit(source.manifest);
    const identity = identityOf(manifest);
    const twin = sources.get(identity);
    if (
      twin &&
      (isResource(manifest) || isLayerKind(manifest)) &&
      JSON.stringify(twin.manifest) !== JSON.stringify(manifest)
    ) {
      const message = `is also defined, differently, at ${twin.file}:${twin.find('').line}; give one cluster's files at a time, or the output of "kustomize build"`;
      findings.push({ field: '', message });
    }
    problems.push(...findings.map(finding => source.problem(finding)));
    if (findings.length === 0) sources.set(identity, source.as(manifest));
  }
  return { sources: [...sources.values()], problems };
}
