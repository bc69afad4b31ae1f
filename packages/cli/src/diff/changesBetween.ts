import type { Manifest } from '@berth/manifests';
import { structuredPatch } from 'diff';
import { nameOf } from '../input/Source';
import { identityOf } from '../kinds/World';
import { maskSecret } from '../maskSecret';
import { toYaml } from '../output';

/** The cost of a diff grows with the square of this. Past it, every line is shown as replaced. */
const MAX_CHANGED_LINES = 2_000;

export interface Change {
  object: string;
  /** The resource that it is made for, or is. */
  resource: string;
  action: 'created' | 'configured' | 'deleted';
  /** A unified diff, with the values of Secrets masked. */
  patch: string;
}

export function changesBetween(
  resource: string,
  before: Manifest[],
  after: Manifest[],
): Change[] {
  const [was, will] = [before, after].map(
    objects => new Map(objects.map(object => [identityOf(object), object])),
  );
  return [...new Set([...will.keys(), ...was.keys()])].flatMap(identity => {
    const [old, next] = [was.get(identity), will.get(identity)];
    const [oldText, nextText] = [
      old && maskSecret(old),
      next && maskSecret(next, old),
    ].map(object =>
      object ? toYaml(object, { sortMapEntries: true, lineWidth: 0 }) : '',
    );
    if (oldText === nextText) return [];
    const object = nameOf((next ?? old)!);
    const heading = `--- ${old ? `cluster: ${object}` : '/dev/null'}\n+++ ${next ? `files: ${object}` : '/dev/null'}\n`;
    const action = (!old && 'created') || (!next && 'deleted') || 'configured';
    return {
      object,
      resource,
      action,
      patch: heading + hunksOf(oldText, nextText),
    };
  });
}

function hunksOf(before: string, after: string): string {
  const signed = (text: string, sign: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map(line => sign + line);
  const [removed, added] = [signed(before, '-'), signed(after, '+')];
  const whole = {
    oldStart: before ? 1 : 0,
    oldLines: removed.length,
    newStart: after ? 1 : 0,
    newLines: added.length,
    lines: [...removed, ...added],
  };
  const patch =
    before && after
      ? structuredPatch('', '', before, after, '', '', {
          context: 3,
          maxEditLength: MAX_CHANGED_LINES,
        })
      : undefined;
  return (patch?.hunks ?? [whole])
    .map(
      hunk =>
        `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
    )
    .join('');
}
