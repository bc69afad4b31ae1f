import { useState } from 'react';
import {
  getAt,
  isMap,
  isSame,
  setAt,
  textAt,
  type Draft,
} from '../model/values';
import { readDocuments, type YamlFault } from './readDocuments';
import { rewriteYaml } from './writeYaml';

const NAMESPACE = ['metadata', 'namespace'];

interface Source {
  /** The last text that could be used, and its documents. */
  text: string;
  documents: unknown[];
  /** Which of them is the editor's value. */
  index: number;
  /** The value as of `text`. The form may have changed it since. */
  value?: Draft;
  /** For a document that names none, as with `kubectl -n`. */
  namespace?: string;
  broken?: { text: string; fault: YamlFault };
}

function describeDocument(document: unknown): string {
  return [
    textAt(document, ['kind']) ?? 'a document without a kind',
    textAt(document, ['metadata', 'name']) ?? [],
  ]
    .flat()
    .join(' ');
}

/** Keeps the text of the YAML view, with its comments and other documents, in step with `value`. */
export function useYamlView({
  value,
  onChange,
  accepts,
  isOpen,
}: {
  value: Draft;
  onChange(value: Draft): void;
  accepts(document: Draft): boolean;
  isOpen: boolean;
}) {
  const [source, setSource] = useState<Source>({
    text: '',
    documents: [],
    index: 0,
  });
  const isAccepted = (document: unknown): document is Draft =>
    isMap(document) && accepts(document);

  const current = (): Source => {
    const documents = Object.assign([...source.documents], {
      [source.index]: value,
    });
    return {
      text: rewriteYaml(source.text, documents),
      documents,
      index: source.index,
      value,
      namespace: textAt(value, NAMESPACE),
    };
  };
  if (isOpen && !isSame(source.value, value)) setSource(current());

  const inNamespace = (document: Draft, { namespace } = source) =>
    namespace && getAt(document, NAMESPACE) === undefined
      ? setAt(document, NAMESPACE, namespace)
      : document;
  const take = (next: Source) => {
    const taken = inNamespace(next.documents[next.index] as Draft, next);
    setSource({ ...next, value: taken, broken: undefined });
    onChange(taken);
  };

  const type = (text: string) => {
    const refuse = (fault: YamlFault) =>
      setSource({ ...source, broken: { text, fault } });
    const read = readDocuments(text);
    if (read.fault) return refuse(read.fault);
    const documents = read.values.flatMap(document =>
      isMap(document) &&
      document.kind === 'List' &&
      Array.isArray(document.items)
        ? document.items
        : [document],
    );
    const index = isAccepted(documents[source.index])
      ? source.index
      : documents.findIndex(isAccepted);
    if (index >= 0) return take({ ...source, text, documents, index });
    const found = documents.slice(0, 5).map(describeDocument).join(', ');
    return refuse({
      message: `The text holds ${found || 'nothing'}; it needs apiVersion: ${value.apiVersion} and kind: ${value.kind}`,
    });
  };

  const documents = source.documents.map((document, index) => ({
    index,
    name: describeDocument(index === source.index ? value : document),
    accepted: isAccepted(document),
  }));
  return {
    text: source.broken?.text ?? source.text,
    fault: source.broken?.fault,
    index: source.index,
    documents,
    type,
    /** Goes back to the last text that could be used. */
    discard: () => setSource({ ...source, broken: undefined }),
    choose: (index: number) => take({ ...current(), index }),
    /** The accepted documents besides the value. */
    others: () =>
      source.documents
        .filter((_document, index) => index !== source.index)
        .filter(isAccepted)
        .map(document => inNamespace(document, current())),
    /** The text with the form's changes in it. */
    written: () => current().text,
    refresh: () => setSource(current()),
  };
}

export type YamlView = ReturnType<typeof useYamlView>;
