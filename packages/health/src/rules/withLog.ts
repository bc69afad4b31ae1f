import type { Finding } from './Diagnosis';

const MAX_LINES = 20;
const MAX_LINE = 400;

/** The finding, sharpened by the last lines of its `log`. Give the result only to those who may read that log. */
export function withLog<F extends Finding>(finding: F, lines: string[]): F {
  const last = lines
    .map(line => line.slice(0, MAX_LINE).trimEnd())
    .filter(Boolean)
    .slice(-MAX_LINES);
  if (last.length === 0) return finding;
  return {
    ...finding,
    cause: `${finding.cause} Its log ends: ${last.at(-1)}`,
    evidence: last.join('\n'),
  };
}
