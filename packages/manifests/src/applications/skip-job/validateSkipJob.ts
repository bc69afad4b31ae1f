import { checkSize } from '../../core/checkSize';
import { findingIf, type Finding } from '../../core/Manifest';
import { DNS_LABEL } from '../../core/names';
import { findingsOf, reviewWorkload, type Review } from '../workload/Review';
import { checkSchedule, checkTimeZone } from './checkSchedule';
import type { SkipJob } from './schema';

/** Every rule that a v1beta1 SKIPJob of the right shape breaks. */
export function validateSkipJob(job: SkipJob): Finding[] {
  const tooLarge = checkSize('spec', job.spec);
  if (tooLarge.length > 0) return tooLarge;
  return findingsOf(reviewSkipJob(job));
}

export function reviewSkipJob({ metadata, spec }: SkipJob): Review {
  const shared = reviewWorkload(spec);
  const { cron, job } = spec;
  // The container's name gets "-skipjob", and a scheduled Job's gets 11 characters.
  const longest = cron ? 52 : 55;
  const name = findingIf(
    metadata.name.length > longest || !DNS_LABEL.test(metadata.name),
    'metadata.name',
    `is not a valid name; use up to ${longest} lower-case letters, digits and hyphens`,
  );
  const negative = Object.entries({ cron, job }).flatMap(([part, fields]) =>
    Object.entries(fields ?? {})
      .filter(([, value]) => typeof value === 'number' && value < 0)
      .map(([key]) => ({
        field: `spec.${part}.${key}`,
        message: 'cannot be negative',
      })),
  );
  return {
    ...shared,
    invalid: [...name, ...shared.invalid],
    refusable: [...shared.refusable, ...negative],
    // The API server has the last word on these, and keeps the old schedule if it refuses.
    tolerated: [
      ...shared.tolerated,
      ...(cron ? checkSchedule('spec.cron.schedule', cron.schedule) : []),
      ...(cron ? checkTimeZone('spec.cron.timeZone', cron.timeZone) : []),
    ],
  };
}
