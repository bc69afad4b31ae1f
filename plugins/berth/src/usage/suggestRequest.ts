export type Resource = 'cpu' | 'memory';

const HEADROOM = 1.25;
/** A request is a multiple of `step`, and a saving below `worth` is not mentioned. */
const SCALES = {
  cpu: { unit: 0.001, suffix: 'm', step: 10, worth: 25 },
  memory: { unit: 2 ** 20, suffix: 'Mi', step: 16, worth: 48 },
};

/** For a container that uses more than it requests, or far less. Amounts are in cores or bytes. */
export function suggestRequest(
  resource: Resource,
  series: (number | null)[],
  { request = 0, limit = Infinity }: { request?: number; limit?: number },
) {
  const sorted = series.filter(value => value !== null).sort((a, b) => a - b);
  if (sorted.length === 0) return undefined;
  const { unit, suffix, step, worth } = SCALES[resource];
  // Of CPU all but the highest twentieth, of memory the most.
  const used =
    sorted[Math.ceil(sorted.length * (resource === 'cpu' ? 0.95 : 1)) - 1];
  const wanted = Math.min(
    Math.max(1, Math.ceil((used * HEADROOM) / unit / step)) * step,
    Math.floor(limit / unit + 1e-6),
  );
  const asked = request / unit;
  const isShort = used > request && wanted > asked + 1e-6;
  const isWasteful = used < request / 2 && asked - wanted >= worth;
  return isShort || isWasteful
    ? { used, request: `${wanted}${suffix}` }
    : undefined;
}
