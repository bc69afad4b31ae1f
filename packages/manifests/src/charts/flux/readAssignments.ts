import { ValuesError, type ValueNode } from '../../core/yaml/values';

export type Step = string | number;

export interface Assignment {
  steps: Step[];
  value: ValueNode;
}

/** Helm's own limits. */
const MAX = { index: 65_536, steps: 31 };
const ASSIGNMENT =
  /((?:\\.|[^\\=,])+)=(?:\{((?:\\.|[^\\}])*)\},?|(?!\{)((?:\\.|[^\\,])*)(?:,|\\?$))/suy;
const STEP = /((?:\\.|[^\\.[])+)|\[(\d+)\]|(\[)/gsu;

/**
 * What a `targetPath` sets. Flux hands `path=text` to the parser of `helm --set`: a comma starts
 * another assignment, `{a,b}` is a list, and a text in quotes stays text. No error quotes the text.
 */
export function readAssignments(
  path: string,
  text: string,
  { literal = false },
): Assignment[] {
  if (literal) return [{ steps: stepsIn(path), value: scalar(text) }];
  const isQuoted = /^("|')(.*\1)?$/s.test(text);
  const line = `${path}=${isQuoted ? text.replace(/^["']+|(?<!["'])["']+$/g, '') : text}`;
  const valueOf = (raw: string) =>
    scalar(isQuoted ? unescaped(raw) : typed(unescaped(raw)));
  const found: Assignment[] = [];
  for (let at = 0; at < line.length; at = ASSIGNMENT.lastIndex) {
    ASSIGNMENT.lastIndex = at;
    const [, key, list, single] = ASSIGNMENT.exec(line) ?? [];
    if (!key)
      throw new ValuesError(
        'holds a comma or a brace that "helm --set" cannot read; escape it with a backslash, or set literal',
      );
    const items = list?.match(/(?<=^|,)(?:\\.|[^\\,])*/gsu)?.map(valueOf);
    found.push({
      steps: stepsIn(key),
      value: items ? { type: 'list', line: 1, items } : valueOf(single),
    });
  }
  return found;
}

function stepsIn(key: string): Step[] {
  const steps = [...key.matchAll(STEP)].map(([, name, index]) =>
    name ? unescaped(name) : Number(index),
  );
  const isSound = (step: Step) => typeof step === 'string' || step <= MAX.index;
  if (
    typeof steps[0] === 'string' &&
    steps.length <= MAX.steps &&
    steps.every(isSound)
  )
    return steps;
  throw new ValuesError('is set at a path that Helm cannot read');
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/gsu, '$1');
}

function scalar(value: ReturnType<typeof typed>): ValueNode {
  return { type: 'scalar', line: 1, value };
}

function typed(text: string): string | number | boolean | null {
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^(0|[1-9]\d{0,17}|[+-]\d{1,18})$/.test(text) ? Number(text) : text;
}
