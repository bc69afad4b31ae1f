import type { KubeObject } from '@berth/kube';
import { isMap } from '@berth/manifests';
import type { OperatorAppDetail } from '@berth/plugin-berth-common';
import { parseJson } from '../../platform/lenientJson';
import { listIn } from '../olm/describedApis';
import { carryOver } from './carryOver';

type History = OperatorAppDetail['history'];

/** Holds a JSON list of `{replacedAt, replacedBy, spec}`, latest first. */
export const HISTORY_ANNOTATION = 'berth.dev/spec-history';

const MAX_ENTRIES = 10;
/** An object's annotations may hold 256 KiB together. */
const MAX_BYTES = 64 * 1024;

function stored({ metadata }: KubeObject): History {
  return listIn(parseJson(metadata.annotations?.[HISTORY_ANNOTATION])).flatMap(
    entry =>
      isMap(entry) && isMap(entry.spec)
        ? {
            replacedAt: String(entry.replacedAt),
            replacedBy: String(entry.replacedBy),
            spec: entry.spec,
          }
        : [],
  );
}

/** Earlier specs, each with today's passwords, since old ones are not kept. */
export function readHistory(object: KubeObject, passwords: string[]): History {
  return stored(object).map(entry => ({
    ...entry,
    spec: carryOver(entry.spec, object.spec, passwords),
  }));
}

/** The annotation for an edit that replaces the object's spec. The oldest entries make room. */
export function recordHistory(
  object: KubeObject,
  passwords: string[],
  edit: { replacedAt: string; replacedBy: string },
): string {
  const spec = carryOver(object.spec ?? {}, undefined, passwords);
  const fits = (entries: History) =>
    Buffer.byteLength(JSON.stringify(entries)) <= MAX_BYTES;
  const latest = [{ ...edit, spec }];
  const entries = [...(fits(latest) ? latest : []), ...stored(object)].slice(
    0,
    MAX_ENTRIES,
  );
  while (!fits(entries)) entries.pop();
  return JSON.stringify(entries);
}
