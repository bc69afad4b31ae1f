import { describeSchedule } from './describeSchedule';

it.each([
  [' 0  3 * * 1 ', 'At 03:00, only on Monday'],
  ['@midnight', 'At 00:00, every day'],
  ['@every 90m', 'Every 90m'],
  ['0 0 3 * * *', undefined],
  ['61 * * * *', undefined],
  [5, undefined],
])('reads %j as %j', (schedule, words) => {
  expect(describeSchedule(schedule)).toBe(words);
});
