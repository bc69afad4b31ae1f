import {
  childrenOf,
  groupOf,
  PAAS,
  PAAS_NS,
  spanOf,
  syntaxAt,
  type Syntax,
  type YamlDocument,
} from '@berth/manifests';

/** One block of the smallest key in use has more characters. */
const LOOKS_SEALED = /^[A-Za-z0-9+/]{300,}={0,2}$/;
/** The second is the name in the Paas operator's older version. */
const SECRETS = ['secrets', 'sshSecrets'];

/** A text in a file that is, or may be, a sealed secret. */
export interface SealedText {
  value: string;
  span: ReturnType<typeof spanOf>;
  line: number;
  field: string;
  /** Such as `Paas shop`, if it is in one of the two kinds that hold secrets. */
  resource?: string;
  /** The Paases that it may be sealed for, by where it stands. */
  paases: string[];
  /** Whether it is an entry of `secrets`, and so must open. */
  isSecret: boolean;
}

type Place = Pick<SealedText, 'resource' | 'paases'> & { path: string[] };

/** Looks everywhere, since a custom field or a kustomize patch can hold one too. */
export function* sealedTextsIn(document: YamlDocument): Generator<SealedText> {
  function* walk(node: Syntax, outer: Place): Generator<SealedText> {
    const { path, ...place } = placeAt(node) ?? outer;
    for (const child of childrenOf(node))
      yield* walk(child.node, { ...place, path: [...path, child.name] });
    if (node.type !== 'scalar') return;
    const text = node.text.replace(/\s/g, '');
    const isSecret =
      Boolean(place.resource && text) &&
      path[0] === 'spec' &&
      SECRETS.includes(path.at(-2)!);
    if (isSecret || LOOKS_SEALED.test(text))
      yield {
        ...place,
        value: node.text,
        span: spanOf(document.text, node),
        line: node.line,
        field: path.join('.'),
        isSecret,
      };
  }
  yield* walk(document.node, { path: [], paases: [] });
}

function placeAt(node: Syntax): Place | undefined {
  if (node.type !== 'map') return undefined;
  const text = (...path: string[]) => syntaxAt(node, path)?.text ?? '';
  const [kind, name] = [text('kind'), text('metadata', 'name')];
  if (groupOf(text('apiVersion')) !== groupOf(PAAS.apiVersion))
    return undefined;
  const place = { path: [], resource: `${kind} ${name}` };
  if (kind === PAAS.kind) return { ...place, paases: [name] };
  if (kind !== PAAS_NS.kind) return undefined;
  // Its namespace is <paas>-<key>, and either part may hold hyphens. Only the right name opens the secret.
  const namespace = text('metadata', 'namespace').slice(0, 63);
  const prefixes = [...namespace.matchAll(/-/g)].map(({ index }) =>
    namespace.slice(0, index),
  );
  return {
    ...place,
    paases: [...prefixes, text('spec', 'paas')].filter(Boolean),
  };
}
