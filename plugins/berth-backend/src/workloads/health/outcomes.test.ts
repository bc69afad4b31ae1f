import { combine, plain } from './outcomes';

it.each([
  [['healthy', 'healthy'], 'All 2 parts are healthy'],
  [
    ['healthy', 'healthy', 'suspended'],
    '2 of 3 parts are healthy, and the rest suspended',
  ],
  [['degraded', 'degraded', 'healthy'], '2 of 3 parts are degraded'],
])('sums up %j', (states, summary) => {
  expect(
    combine(states.map((state, at) => plain(state, `Part ${at}`))).summary,
  ).toBe(summary);
});
