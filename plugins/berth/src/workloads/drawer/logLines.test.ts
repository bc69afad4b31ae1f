import fc from 'fast-check';
import { appendLines, KEPT_LINES, splitterFor } from './logLines';

it('keeps the latest lines under their numbers, without colour codes', () => {
  const full = appendLines([], Array(KEPT_LINES).fill('old'));
  const lines = appendLines(full, ['\u001b[1;31merror\u001b[0m\r']);
  expect(lines).toHaveLength(KEPT_LINES);
  expect(lines.at(-1)).toEqual({ number: KEPT_LINES + 1, text: 'error' });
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
