import cronstrue from 'cronstrue';

const SHORTHANDS = new Map([
  ['@midnight', '@daily'],
  ['@annually', '@yearly'],
]);

/** A CronJob's schedule in words, if it is one. */
export function describeSchedule(schedule: unknown): string | undefined {
  if (typeof schedule !== 'string') return undefined;
  const parts = schedule.trim().split(/\s+/);
  if (parts[0] === '@every' && parts.length === 2) return `Every ${parts[1]}`;
  // The library also reads seconds and years, which Kubernetes refuses.
  if (parts.length !== (parts[0].startsWith('@') ? 1 : 5)) return undefined;
  try {
    return cronstrue.toString(SHORTHANDS.get(parts[0]) ?? parts.join(' '), {
      use24HourTimeFormat: true,
      verbose: true,
    });
  } catch {
    return undefined;
  }
}
