import type { Finding, Manifest } from '@berth/manifests';
import type { Source } from '../input/Source';
import type { Problem } from '../Problem';

/** What is wrong with one resource, and what Berth makes of it. */
export interface Verdict {
  problems: Problem[];
  /** What it depends on and was not given. That need not be a fault, but it leaves `objects` incomplete. */
  lacking?: Problem[];
  objects?: Manifest[];
  /** Whether an object stays as the cluster has it, whatever `objects` says. */
  leaves?(object: Manifest): boolean;
}

export function errorsOf(source: Source, findings: Finding[]): Problem[] {
  return findings.map(finding => source.problem(finding));
}

export function warningsFor(
  source: Source,
  warnings: { field?: string; message: string }[],
): Problem[] {
  return warnings.map(({ field = '', message }) =>
    source.problem({ field, message }, 'warning'),
  );
}
