import { isMap } from '../isMap';
import { findingIf, type Finding } from '../Manifest';
import { doubtAbout, doubtsAbout } from './doubts';
import { checkQuantities, parseQuantity, type Quantity } from './quantity';

type Resources = Partial<
  Record<'limits' | 'requests', Record<string, Quantity>>
>;

const MAX_DEPTH = 64;
const STANDARD = ['cpu', 'memory', 'storage', 'ephemeral-storage'];

export function checkRequests(
  field: string,
  { limits = {}, requests }: Resources = {},
): Finding[] {
  return Object.entries(limits).flatMap(([name, limit]) => {
    const request = requests?.[name] ?? 0;
    const doubt = doubtAbout(name, request, 'container');
    return findingIf(
      (parseQuantity(request) ?? 0) > (parseQuantity(limit) ?? Infinity),
      `${field}.requests.${name}`,
      `${request} is above the limit of ${limit}; ${doubt?.message ?? 'lower it, or raise the limit'}`,
    );
  });
}

/**
 * For a kind whose schema is another's. An operator passes its `resources` on to
 * pods and claims, and its CRD seldom checks them.
 */
export function checkResourcesIn(
  field: string,
  value: unknown,
  depth = 0,
): Finding[] {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH)
    return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const at = `${field}.${key}`;
    if (!/resources$/i.test(key) || !isMap(child))
      return checkResourcesIn(at, child, depth + 1);
    const [limits, requests] = [child.limits, child.requests].map(standardIn);
    const byField = { [`${at}.limits`]: limits, [`${at}.requests`]: requests };
    return [
      ...Object.entries(byField).flatMap(entry => checkQuantities(...entry)),
      ...doubtsAbout(byField, 'container').mistakes,
      ...checkRequests(at, { limits, requests }),
      ...checkResourcesIn(at, child, depth + 1),
    ];
  });
}

function standardIn(amounts: unknown): Record<string, Quantity> {
  return Object.fromEntries(
    Object.entries(isMap(amounts) ? amounts : {}).filter(
      ([name, amount]) =>
        STANDARD.includes(name) &&
        (typeof amount === 'number' || (typeof amount === 'string' && amount)),
    ),
  ) as Record<string, Quantity>;
}
