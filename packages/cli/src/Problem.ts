import type { Terminal } from './Terminal';

export interface Problem {
  severity: 'error' | 'warning';
  file: string;
  line?: number;
  /** Such as `Application shop-dev/web`. */
  resource?: string;
  field?: string;
  message: string;
}

export function isError({ severity }: Problem): boolean {
  return severity === 'error';
}

/** Tells each problem once, as `file:line: …`, and returns whether any is an error. */
export function tellProblems(problems: Problem[], terminal: Terminal): boolean {
  for (const line of new Set(problems.map(describeProblem)))
    terminal.tell(`${printable(line)}\n`);
  return problems.some(isError);
}

/** Keys and names come from files, and must not steer the terminal or forge a line. */
export function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function describeProblem({
  severity,
  file,
  line,
  resource,
  field,
  message,
}: Problem): string {
  return [line ? `${file}:${line}` : file, severity, resource, field, message]
    .filter(Boolean)
    .join(': ');
}

export function asWarning(problem: Problem): Problem {
  return { ...problem, severity: 'warning' };
}
