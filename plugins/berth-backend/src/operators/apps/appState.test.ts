import fc from 'fast-check';
import { appState } from './appState';

const NOW = Date.parse('2026-01-01T00:01:00Z');
const stateOf = (
  status,
  descriptors = [],
  creationTimestamp = '2026-01-01T00:00:00Z',
) =>
  appState(
    { metadata: { creationTimestamp, generation: 2 }, status },
    descriptors,
    NOW,
  );
const conditions = (...pairs) => ({
  conditions: pairs.map(([type, status]) => ({ type, status })),
});

it.each([
  [undefined, 'warning', 'No status'],
  [{}, 'warning', 'No status'],
  [conditions(['Ready', 'True']), 'ok', 'Ready'],
  [conditions(['Ready', 'False']), 'warning', 'Not ready'],
  [
    conditions(['Available', 'True'], ['Degraded', 'True']),
    'broken',
    'Degraded',
  ],
  [
    { ...conditions(['Ready', 'True']), observedGeneration: 1 },
    'waiting',
    'Updating',
  ],
  [{ phase: 'Running' }, 'ok', 'Running'],
  [{ state: 'CreateFailed' }, 'broken', 'CreateFailed'],
  [{ nodes: 3 }, 'waiting', 'Has a status'],
])('reads %j as %s', (status, level, text) => {
  expect(stateOf(status)).toMatchObject({ level, text });
});

it('gives a new instance time, and follows a phase descriptor', () => {
  expect(stateOf(undefined, [], '2026-01-01T00:00:58Z').level).toBe('waiting');
  const phase = {
    path: 'a.b',
    urns: ['urn:alm:descriptor:io.kubernetes.phase'],
  };
  expect(stateOf({ a: { b: 'Healthy' } }, [phase])).toMatchObject({
    level: 'ok',
    text: 'Healthy',
  });
});

it('has words for a status of any shape', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const condition = fc.record({
    type: fc.oneof(any, fc.constant({ toString: 1 })),
    status: any,
  });
  fc.assert(
    fc.property(
      fc.record({ phase: any, conditions: fc.oneof(any, fc.array(condition)) }),
      status => {
        expect(stateOf(status).text).toEqual(expect.any(String));
      },
    ),
    { seed: 1 },
  );
});
