import { isDeepStrictEqual } from 'node:util';
import {
  isValues,
  MASK,
  parseValues,
  plainValue,
  writeValues,
  type Manifest,
  type Value,
  type Values,
} from '@berth/manifests';

type Secret = Manifest<{ stringData?: { values: string } }>;

/** A rendered object with a mask for each value of a Secret. Those that differ from `before` say so. */
export function maskSecret(object: Secret, before?: Secret): Secret {
  if (object.kind !== 'Secret') return object;
  const values = valuesIn(object);
  return {
    ...object,
    stringData: {
      values: writeValues(
        mask(values, before ? valuesIn(before) : values) as Values,
      ),
    },
  };
}

function valuesIn({ stringData }: Secret): Value {
  return plainValue(
    parseValues(stringData?.values ?? '', { secret: true }).root,
  );
}

function mask(value: Value, before: Value | undefined): Value {
  if (!isValues(value))
    return isDeepStrictEqual(value, before) ? MASK : `${MASK} (new)`;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      mask(child, isValues(before) ? before[key] : undefined),
    ]),
  );
}

export const MASKED_NOTE =
  'berth: the values of Secrets are masked; --show-secrets prints them\n';
