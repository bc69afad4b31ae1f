import type { SchedulerService } from '@backstage/backend-plugin-api';

/** Runs `fn` now and then again and again, in every replica. */
export function repeat(
  scheduler: SchedulerService,
  id: string,
  seconds: number,
  fn: () => Promise<void>,
): Promise<void> {
  return scheduler.scheduleTask({
    id: `berth-${id}`,
    scope: 'local',
    frequency: { seconds },
    timeout: { minutes: 10 },
    fn,
  });
}
