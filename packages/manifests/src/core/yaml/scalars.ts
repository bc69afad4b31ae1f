import type { Scalar } from './values';

// What unquoted text means to Helm and kubectl: YAML 1.1 without base 60 or timestamps.

const WORDS = new Map<string, Scalar>(
  (
    [
      [true, 'y Y yes Yes YES on On ON true True TRUE'],
      [false, 'n N no No NO off Off OFF false False FALSE'],
      [null, ' ~ null Null NULL'],
      [NaN, '.nan .NaN .NAN'],
      [Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'],
      [-Infinity, '-.inf -.Inf -.INF'],
    ] as const
  ).flatMap(([value, words]) => words.split(' ').map(word => [word, value])),
);

const INTEGER =
  /^([-+]?)(0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,128}|0[0-7]{0,64}|[1-9]\d{0,19})$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

/** The result may be infinite or NaN, which JSON cannot hold. */
export function resolveScalar(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!'-+.0123456789'.includes(text[0])) return text;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  const digits = withoutSeparators(text);
  const integer = integerOf(digits);
  if (integer !== undefined) return Number(integer);
  const float = FLOAT.test(digits) ? Number(digits) : NaN;
  // Adding zero turns -0 into 0.
  return Number.isFinite(float) ? float + 0 : text;
}

/** The same by YAML 1.2, in which `no` is text and `0644` is decimal. */
export function resolveCoreScalar(text: string): Scalar {
  if (FLOAT.test(text) || /^(0o[0-7]+|0x[\da-fA-F]+)$/.test(text))
    return Number(text);
  const word = WORDS.get(text);
  return word === undefined || /^(y|yes|n|no|on|off)$/i.test(text)
    ? text
    : word;
}

/** The text that an unquoted number becomes when it is a key. */
export function numberKey(text: string, value: number): string {
  if (Number.isNaN(value)) return '.nan';
  const integer = integerOf(withoutSeparators(text));
  if (integer !== undefined) return String(integer);
  // A fraction is cut to 32 bits, and printed with Go's %g.
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return single > 0 ? '.inf' : '-.inf';
  let precision = 1;
  while (Math.fround(Number(single.toPrecision(precision))) !== single)
    precision++;
  const shortest = Number(single.toPrecision(precision));
  const [mantissa, exponent] = shortest.toExponential().split('e');
  return Number(exponent) >= -4 && Number(exponent) < 6
    ? String(shortest)
    : `${mantissa}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

function withoutSeparators(text: string): string {
  return text.startsWith('.')
    ? text.replace(/(?<=\d)_(?=\d)/g, '')
    : text.replaceAll('_', '');
}

/** `undefined` unless it fits 64 bits. */
function integerOf(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  const value = sign === '-' ? -size : size;
  const fitted = sign ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value);
  return fitted === value ? value : undefined;
}
