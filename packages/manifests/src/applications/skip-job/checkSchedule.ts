import { findingIf, type Finding } from '../../core/Manifest';
import { isTimeZone } from './isTimeZone';

const SHORTHAND =
  /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every \S+)$/;
const PART = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d*)?$/;
const FIELDS = [
  { label: 'minute', min: 0, max: 59 },
  { label: 'hour', min: 0, max: 23 },
  { label: 'day of the month', min: 1, max: 31 },
  {
    label: 'month',
    min: 1,
    max: 12,
    names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' '),
  },
  {
    label: 'day of the week',
    min: 0,
    max: 6,
    names: 'sun mon tue wed thu fri sat'.split(' '),
  },
];

/** The cron format of a Kubernetes CronJob. */
export function checkSchedule(field: string, schedule: string): Finding[] {
  if (SHORTHAND.test(schedule)) return [];
  const parts = schedule.trim().split(/\s+/);
  if (parts.length !== FIELDS.length)
    return [
      {
        field,
        message:
          'needs five parts: minute, hour, day of the month, month and day of the week, as in 0 3 * * *',
      },
    ];
  return FIELDS.flatMap(({ label, min, max, names = [] }, index) => {
    const valueOf = (text: string) =>
      /^\d+$/.test(text)
        ? Number(text)
        : names.indexOf(text.toLowerCase()) + min;
    const valid = parts[index].split(',').every(part => {
      const [matched, from, to = from] = PART.exec(part) ?? [];
      if (!from) return matched !== undefined;
      return (
        min <= valueOf(from) &&
        valueOf(from) <= valueOf(to) &&
        valueOf(to) <= max
      );
    });
    return findingIf(
      !valid,
      field,
      `the ${label} must be *, or from ${min} to ${max}`,
    );
  });
}

export function checkTimeZone(field: string, timeZone?: string): Finding[] {
  return timeZone === undefined || isTimeZone(timeZone)
    ? []
    : [{ field, message: 'is not a time zone; write it like Europe/Oslo' }];
}
