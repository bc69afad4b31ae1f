import type { Shape } from './Schema';

const WHOLE = /^-?(0|[1-9]\d{0,14})$/;
const DECIMAL = /^-?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i;

/**
 * What one typed line means. Text that is not plainly a number, such as `0,5`
 * or `0644`, stays text, so that it gets a finding and is not misread.
 */
export function parseScalar(
  typed: string,
  shape: Shape,
): string | number | undefined {
  const text = typed.trim();
  if (text === '') return undefined;
  if (shape === 'string') return text;
  return (shape === 'number' ? DECIMAL : WHOLE).test(text)
    ? Number(text)
    : text;
}
