import {
  readYaml,
  syntaxAt,
  YamlError,
  type Manifest,
  type Syntax,
  type YamlDocument,
} from '@berth/manifests';
import {
  isBerthKind,
  isClusterScoped,
  isLayerKind,
} from '../kinds/definitions';
import type { Problem } from '../Problem';
import type { InputFile } from './readFiles';
import { Source } from './Source';

type Loose = Partial<Manifest<{ items: unknown }>> | null;

/** The objects in the files. One file's fault does not stop the others from being read. */
export function readSources(files: InputFile[], namespace: string) {
  const sources: Source[] = [];
  const problems: Problem[] = [];
  for (const { name: file, bytes, isFound } of files) {
    const take = (value: Loose, node: Syntax, document: YamlDocument) => {
      const { apiVersion, kind, metadata, items } = value ?? {};
      if (
        typeof kind === 'string' &&
        kind.endsWith('List') &&
        (Array.isArray(items) || items === null)
      ) {
        const list = syntaxAt(node, ['items']);
        for (const [index, item] of (items ?? []).entries())
          take(item, list?.items[index] ?? node, document);
      } else if (
        [apiVersion, kind, metadata?.name].every(
          field => typeof field === 'string',
        )
      ) {
        sources.push(
          new Source(placed(value as Manifest, namespace), file, {
            document,
            node,
          }),
        );
      } else if (
        isBerthKind(value ?? {}) ||
        isLayerKind(value ?? {}) ||
        !(isFound || (apiVersion && kind))
      ) {
        const { line } = node;
        const message =
          'is not a Kubernetes object; it needs apiVersion, kind and metadata.name, as text';
        problems.push({ severity: 'error', file, line, message });
      }
    };
    try {
      for (const document of readYaml(bytes, file, 'kubernetes'))
        take(document.value as Loose, document.node, document);
    } catch (error) {
      problems.push(problemIn(file, error));
    }
  }
  return { sources, problems };
}

export function problemIn(file: string, error: unknown): Problem {
  if (!(error instanceof YamlError)) throw error;
  return { severity: 'error', file, line: error.line, message: error.reason };
}

function placed(manifest: Manifest, fallback: string): Manifest {
  const { namespace, ...metadata } = manifest.metadata;
  return {
    ...manifest,
    metadata: isClusterScoped(manifest)
      ? metadata
      : { ...metadata, namespace: namespace || fallback },
  };
}
