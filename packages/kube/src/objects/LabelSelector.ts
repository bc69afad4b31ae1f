const NAME = /^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/;
const PREFIX =
  /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const TOKEN = /!=|==|[=!<>(),]|[^ \t\r\n=!<>(),]+/g;
const SYMBOL = /^[=!<>(),]/;
const MAX_LENGTH = 16_384;
const MAX_INT64 = 2n ** 63n - 1n;

export interface Requirement {
  key: string;
  operator: 'in' | 'notin' | 'exists' | 'absent' | '<' | '>';
  values: string[];
}

/** The text is not a label selector. The message says why. */
export class SelectorError extends Error {
  override readonly name = 'SelectorError';
}

/** A label selector, read and matched as the API server does. */
export class LabelSelector {
  private constructor(readonly requirements: readonly Requirement[]) {}

  /** Reads the syntax of `kubectl get -l`. Empty text selects everything. */
  static parse(text: string): LabelSelector {
    if (text.length > MAX_LENGTH) {
      throw new SelectorError(
        `A label selector may have ${MAX_LENGTH} characters at most`,
      );
    }
    try {
      return new LabelSelector(readRequirements(text.match(TOKEN) ?? []));
    } catch (error) {
      throw new SelectorError(
        `Label selector ${JSON.stringify(text)}: ${(error as Error).message}`,
      );
    }
  }

  /** Selects what carries all of these labels. Values are never read as syntax. */
  static fromLabels(labels: Record<string, string>): LabelSelector {
    return new LabelSelector(
      Object.entries(labels).map(([key, value]) => ({
        key: checkKey(key),
        operator: 'in',
        values: [checkValue(value)],
      })),
    );
  }

  matches(labels: Record<string, string> = {}): boolean {
    return this.requirements.every(requirement =>
      holds(
        requirement,
        Object.hasOwn(labels, requirement.key)
          ? labels[requirement.key]
          : undefined,
      ),
    );
  }

  toString(): string {
    return this.requirements.map(format).join(',');
  }
}

function holds(
  { operator, values }: Requirement,
  value: string | undefined,
): boolean {
  if (value === undefined) return operator === 'absent' || operator === 'notin';
  switch (operator) {
    case 'in':
      return values.includes(value);
    case 'notin':
      return !values.includes(value);
    case '<':
      return isInteger(value) && BigInt(value) < BigInt(values[0]);
    case '>':
      return isInteger(value) && BigInt(value) > BigInt(values[0]);
    default:
      return operator === 'exists';
  }
}

function format({ key, operator, values }: Requirement): string {
  if (operator === 'exists') return key;
  if (operator === 'absent') return `!${key}`;
  if (operator === '<' || operator === '>') return key + operator + values[0];
  if (values.length > 1) return `${key} ${operator} (${values.join(',')})`;
  return `${key}${operator === 'in' ? '=' : '!='}${values[0]}`;
}

function readRequirements(tokens: string[]): Requirement[] {
  let position = 0;
  const take = (token: string) => {
    const found = tokens[position] === token;
    if (found) position++;
    return found;
  };
  const word = () =>
    position < tokens.length && !SYMBOL.test(tokens[position])
      ? tokens[position++]
      : '';
  const expected = (what: string) =>
    new Error(
      `expected ${what}, found ${position < tokens.length ? JSON.stringify(tokens[position]) : 'the end'}`,
    );

  const readSet = () => {
    if (!take('(')) throw expected('"("');
    const values = new Set<string>();
    do values.add(checkValue(word()));
    while (take(','));
    if (!take(')')) throw expected('"," or ")"');
    return [...values];
  };

  const readRequirement = (): Requirement => {
    const negated = take('!');
    const key = word();
    if (!key) throw expected('a label key');
    checkKey(key);
    if (negated) return { key, operator: 'absent', values: [] };
    if (take('=') || take('=='))
      return { key, operator: 'in', values: [checkValue(word())] };
    if (take('!='))
      return { key, operator: 'notin', values: [checkValue(word())] };
    if (take('in')) return { key, operator: 'in', values: readSet() };
    if (take('notin')) return { key, operator: 'notin', values: readSet() };
    for (const operator of ['<', '>'] as const) {
      if (!take(operator)) continue;
      const value = checkValue(word());
      if (!isInteger(value))
        throw new Error(`"${operator}" needs a whole number`);
      return { key, operator, values: [value] };
    }
    return { key, operator: 'exists', values: [] };
  };

  const requirements: Requirement[] = [];
  if (tokens.length === 0) return requirements;
  do requirements.push(readRequirement());
  while (take(','));
  if (position < tokens.length) throw expected('an operator or ","');
  return requirements;
}

function isInteger(value: string): boolean {
  return /^\d+$/.test(value) && BigInt(value) <= MAX_INT64;
}

function checkKey(key: string): string {
  const slash = key.indexOf('/');
  const prefixFits =
    slash < 0 || (slash <= 253 && PREFIX.test(key.slice(0, slash)));
  if (!prefixFits || !NAME.test(key.slice(slash + 1))) {
    throw new SelectorError(`${JSON.stringify(key)} is not a label key`);
  }
  return key;
}

function checkValue(value: string): string {
  if (value !== '' && !NAME.test(value)) {
    throw new SelectorError(
      `${JSON.stringify(value)} is not a label value; use up to 63 letters, digits, "-", "_" or ".", with a letter or digit at each end`,
    );
  }
  return value;
}
