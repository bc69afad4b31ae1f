import fc from 'fast-check';
import { appendLines, KEPT_LINES, mergeLines, splitterFor } from './logLines';

it('keeps the latest lines under their numbers, without colour codes', () => {
  const full = appendLines([], Array(KEPT_LINES).fill('old'));
  const lines = appendLines(full, ['\u001b[1;31merror\u001b[0m\r']);
  expect(lines).toHaveLength(KEPT_LINES);
  expect(lines.at(-1)).toEqual({ number: KEPT_LINES + 1, text: 'error' });
});

it("puts several pods' lines in the order of their times, and keeps one pod's order", () => {
  const line = (second, text) =>
    `2026-01-01T00:00:0${second}.000000000Z ${text}`;
  const lines = mergeLines(
    mergeLines([], [line(1, '[a] 1'), line(3, '[a] 3')]),
    [line(2, '[b] z'), line(2, '[b] a')],
  );
  expect(lines.map(({ text }) => text)).toEqual([
    '[a] 1',
    '[b] z',
    '[b] a',
    '[a] 3',
  ]);
  expect(
    new Set(mergeLines(lines, [line(0, '')]).map(({ number }) => number)).size,
  ).toBe(5);
});

it('searches for any text as it is typed, in any case', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.string(), (search, line) => {
      const splitter = splitterFor(search);
      expect(splitter.test(line + search.toUpperCase())).toBe(true);
      expect(splitter.test(line)).toBe(
        line.toLowerCase().includes(search.toLowerCase()),
      );
    }),
    { seed: 1 },
  );
});
