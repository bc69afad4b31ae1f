import { posix } from 'node:path';
import { getAt, readYaml, textAt } from '@berth/manifests';

/** Which objects a field of a kustomization acts on. What is left out stands for any. */
export interface Reach {
  field: string;
  kind?: string;
  name?: string;
}

export interface Kustomization {
  path: string;
  namespace?: string;
  /** Files and folders, from the repository's root. */
  resources: string[];
  rewrites: Reach[];
  generates: Reach[];
}

/** What these do is defined elsewhere, or is to every object. */
const REWRITE_ALL = ['namePrefix', 'nameSuffix', 'components', 'transformers'];
/** A target's kind and name are patterns. One that is more than a word is taken to match all. */
const word = (text?: string) =>
  /^[\w.-]+$/.test(text ?? '') ? text : undefined;

/** `valuesAt` gives the documents of a file of the repository. */
export function readKustomization(
  path: string,
  valuesAt: (path: string) => unknown[],
): Kustomization {
  const [content] = valuesAt(path);
  const inRepository = (entry: string) =>
    posix.join(posix.dirname(path), entry).replace(/\/$/, '');
  const itemsOf = (field: string, holder = content): unknown[] =>
    [getAt(holder, [field]) || []].flat();
  const has = (field: string) => itemsOf(field).length > 0;
  const selected = (field: string, target: unknown): Reach => ({
    field,
    kind: word(textAt(target, ['kind'])),
    name: word(
      textAt(target, ['name']) ?? textAt(target, ['metadata', 'name']),
    ),
  });
  const patchedBy = (field: string, patch: unknown): unknown[] => {
    const target = getAt(patch, ['target']);
    if (target) return [target];
    const text =
      typeof patch === 'string'
        ? patch
        : (textAt(patch, ['patch']) ?? textAt(patch, ['path']) ?? '');
    return /[\n{]/.test(text)
      ? readYaml(Buffer.from(text), `${path}, ${field}`).map(
          ({ value }) => value,
        )
      : valuesAt(inRepository(text));
  };
  const each = (field: string, targetsOf: (item: unknown) => unknown[]) =>
    itemsOf(field)
      .flatMap(targetsOf)
      .map(target => selected(field, target));

  return {
    path,
    namespace: textAt(content, ['namespace']) || undefined,
    resources: [...itemsOf('resources'), ...itemsOf('bases')]
      .map(String)
      .map(inRepository),
    rewrites: [
      ...REWRITE_ALL.filter(has).map(field => ({ field })),
      ...['patches', 'patchesStrategicMerge', 'patchesJson6902'].flatMap(
        field => each(field, patch => patchedBy(field, patch)),
      ),
      ...each('replicas', item => [item]),
      ...each('replacements', item =>
        getAt(item, ['path'])
          ? [{}]
          : itemsOf('targets', item).map(target => getAt(target, ['select'])),
      ),
      // By default it finds images only in a pod's containers, which none of Berth's kinds has.
      ...(has('images') && has('configurations') ? [{ field: 'images' }] : []),
    ],
    generates: [
      ...each('configMapGenerator', item => [
        { kind: 'ConfigMap', name: textAt(item, ['name']) },
      ]),
      ...['helmCharts', 'generators'].filter(has).map(field => ({ field })),
    ],
  };
}
