import type { Subscription } from '@berth/manifests';

/** A shell line in which each value stays one word, whatever it holds. */
export function kubectl(
  parts: TemplateStringsArray,
  ...values: (string | string[])[]
): string {
  const words = values.map(value => [value].flat().map(quote).join(' '));
  return `kubectl ${parts.map((part, index) => part + (words[index] ?? '')).join('')}`.trimEnd();
}

function quote(word: string): string {
  return /^[\w./=,:@-]+$/.test(word)
    ? word
    : `'${word.replaceAll("'", "'\\''")}'`;
}

export const describeSubscription = ({ metadata }: Subscription) =>
  kubectl`describe subscriptions.operators.coreos.com ${metadata.name} -n ${metadata.namespace}`;

/** For the end of a line. A cluster-scoped object has no namespace. */
export const inNamespace = (namespace: string | undefined) =>
  namespace ? ['-n', namespace] : [];
