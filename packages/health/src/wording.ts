export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const SPANS: [unit: string, seconds: number][] = [
  ['d', 86_400],
  ['h', 3_600],
  ['min', 60],
];

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const [unit, size] = SPANS.find(span => seconds >= span[1]) ?? ['s', 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

/** How long ago `time` was; 0 if there is no such time. */
export function msSince(time: string | undefined, now: number): number {
  return now - Date.parse(time ?? '') || 0;
}

export function formatCores(cores: number): string {
  return cores > 0 && cores < 1
    ? `${Math.max(1, Math.round(cores * 1000))}m`
    : `${Number(cores.toFixed(2))}`;
}

const BYTE_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti'];

export function formatBytes(bytes: number): string {
  const power = Math.min(
    BYTE_UNITS.length - 1,
    Math.floor(Math.log2(Math.max(1, bytes)) / 10),
  );
  return `${Number((bytes / 1024 ** power).toFixed(1))}${BYTE_UNITS[power]}`;
}

export function formatPairs(pairs: Record<string, unknown> = {}): string {
  return Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');
}

const MAX_QUOTE = 300;

/** Someone else's words within a sentence: on one line, and not too many. */
export function quoted(text: string): string {
  const line = text
    .slice(0, 2 * MAX_QUOTE)
    .replace(/\s+/g, ' ')
    .trim();
  const cut = line.slice(0, MAX_QUOTE).replace(/[\ud800-\udbff]$/, '');
  return `“${cut}${cut === line ? '' : '…'}”`;
}

/** Such as `claim a`, or `claims a, b`. */
export function listed(noun: string, names: (string | number)[]): string {
  return `${noun}${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
}
