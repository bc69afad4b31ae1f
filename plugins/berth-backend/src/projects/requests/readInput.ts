import { entryOf, PAAS, PaasSpec, type Paas } from '@berth/manifests';
import { refuseField } from '../../platform/admission/InvalidResourceError';
import { manifestReader } from '../../platform/http/manifestReader';
import { editablePaas } from '../routes/editablePaas';

/** No field of a Paas lies deeper. */
const MAX_DEPTH = 6;

const readPaas = manifestReader<Paas>(PAAS, PaasSpec, 'Cluster');

/** The Paas that was meant. Values that `stored` has too stay as they are. */
export function readManifest(manifest: unknown, stored?: Paas): Paas {
  if (manifest === undefined) refuseField('manifest', 'is required');
  return editablePaas.manifestOf(readPaas(tidied(manifest, stored, MAX_DEPTH)));
}

function tidied(value: unknown, stored: unknown, depth: number): unknown {
  if (value === stored || depth < 0) return value;
  if (typeof value === 'string') return value.trim();
  // An amount such as 0.5 is a number in YAML, and the CRD takes it only as text.
  if (typeof value === 'number' && !Number.isInteger(value)) return `${value}`;
  if (typeof value !== 'object' || value === null) return value;
  const inner = (key: string, member: unknown) =>
    tidied(member, entryOf(Object(stored), key), depth - 1);
  if (Array.isArray(value))
    return value.map((item, index) => inner(`${index}`, item));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key.trim(),
      inner(key, member),
    ]),
  );
}
