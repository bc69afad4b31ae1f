import type { ObjectRef } from '@berth/kube';
import { getAt } from '@berth/manifests';
import { differences, inWords } from '../../platform/editing/differences';
import { refOfChange, type ObjectChange } from '../../platform/editing/Staging';
import type { PullText } from '../forges/Forge';
import type { PullStep, StoredPull } from './StoredPull';

const MAX_LINES = 30;
/** GitHub takes 65,536 characters. */
const MAX_BODY = 60_000;

/** On one line, and with nothing that a forge would take for a mention, a reference or a command. */
function inert(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .replaceAll('`', "'")
    .replace(/@(?!sha256:)|[#!](?=\d)|\[(?=\w+ ci)|\[(?=ci )/gi, '$&\u2060');
}

const named = ({ kind, name, namespace }: ObjectRef) =>
  `${kind} ${name}${namespace ? ` in ${namespace}` : ''}`;
const verbOf = ({ before, after }: ObjectChange) =>
  before ? (after && 'Change') || 'Delete' : 'Create';

export function titleOf(about: ObjectRef, changes: ObjectChange[]): string {
  const own = changes.find(
    change => named(refOfChange(change)) === named(about),
  );
  return inert(`${own ? verbOf(own) : 'Change'} ${named(about)}`).slice(0, 200);
}

export function branchFor(
  { kind, name, namespace }: ObjectRef,
  id: string,
): string {
  const parts = [
    namespace ?? [],
    `${kind}-${name.slice(0, 80)}-${id.slice(0, 8)}`,
  ].flat();
  return [
    'berth',
    ...parts.map(part => part.toLowerCase().replace(/[^a-z0-9]+/g, '-')),
  ].join('/');
}

export function messageOf(about: ObjectRef, { changes, by }: PullStep): string {
  return `${titleOf(about, changes)}\n\nProposed in Berth by ${inert(by)}.\n`;
}

/** Only Berth's own words stand outside a block of code. */
export function describePull(pull: StoredPull, page: string): PullText {
  const steps = pull.steps.map(({ by, changes, effects }) =>
    [
      `Proposed by \`${inert(by)}\`:`,
      block(changes.flatMap(linesOf)),
      ...(effects.length > 0
        ? ['Once it is merged and synced:', block(effects)]
        : []),
    ].join('\n\n'),
  );
  let length = 0;
  const parts = [
    ...steps.filter(step => (length += step.length) < MAX_BODY - 10_000),
    ...(pull.warnings.length > 0 ? ['Left alone:', block(pull.warnings)] : []),
    `[Follow it in Berth](${page}), on the cluster \`${inert(pull.cluster)}\`.`,
  ];
  return { title: pull.title, body: parts.join('\n\n') };
}

function linesOf(change: ObjectChange): string[] {
  const { before, after } = change;
  const part = (...path: string[]) =>
    differences(getAt(before, path) ?? {}, getAt(after, path) ?? {});
  const keys = ['data', 'binaryData']
    .flatMap(field => part(field))
    .map(({ path }) => `the key ${path[0]} changes`);
  const fields = inWords([...part('spec'), ...part('metadata')]);
  const details = after
    ? [...(before ? fields : inWords(part('spec'))), ...keys]
    : [];
  return [
    `${verbOf(change)} ${named(refOfChange(change))}`,
    ...details.map(line => `  ${line}`),
  ];
}

function block(lines: string[]): string {
  const more = lines.length - MAX_LINES;
  const shown =
    more > 0 ? [...lines.slice(0, MAX_LINES), `and ${more} more`] : lines;
  return [
    '```text',
    ...shown.map(line => inert(line).slice(0, 300)),
    '```',
  ].join('\n');
}
