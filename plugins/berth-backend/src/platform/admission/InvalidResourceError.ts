import { InputError } from '@backstage/errors';
import { describeFindings } from '@berth/manifests';
import type { FieldFinding } from '@berth/plugin-berth-common';

/** A 400 whose reply lists each fault with its field, so that a form can show it in place. */
export class InvalidResourceError extends InputError {
  constructor(
    readonly findings: FieldFinding[],
    message = describeFindings(findings),
  ) {
    super(message);
  }
}

export function refuseIfAny(findings: FieldFinding[]): void {
  if (findings.length > 0) throw new InvalidResourceError(findings);
}

export function refuseField(field: string, message: string): never {
  throw new InvalidResourceError([{ field, message }]);
}
