import { gunzipSync } from 'node:zlib';
import { CSV, getAt, isMap, textAt } from '@berth/manifests';
import { loadAll } from 'js-yaml';
import { workerTask } from '../../platform/workers/WorkerTask';
import { mapsIn, textIn } from '../olm/describedApis';
import { GRANTING_KINDS, grantsOf } from './grantsOf';

const MIB = 1024 * 1024;
const MAX_UNPACKED_MIB = 32;
const MAX_GRANTS_MIB = 1;

/** The ConfigMap in which OLM keeps a bundle, a file to each key. */
export interface PackedBundle {
  metadata: { annotations?: Record<string, string> };
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
}

/** What a bundle grants, and nothing else of it: it may hold Secrets. */
export interface BundleGrants {
  /** The roles and bindings that it holds as files. */
  files: { kind: string; name: string; grants: string[] }[];
  /** The roles that OLM generates from its CSV. */
  generated: { kind: string; account: string; grants: string[] }[];
  /** Why there are none. */
  unread?: string;
}

export const unreadBundle = (unread: string): BundleGrants => ({
  files: [],
  generated: [],
  unread,
});

export const UNPACK_GRANTS = workerTask(__filename, unpackGrants);

export function unpackGrants(bundle: PackedBundle): BundleGrants {
  let objects;
  try {
    objects = filesOf(bundle).flatMap(objectIn);
  } catch (error) {
    return unreadBundle(
      (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE'
        ? `its bundle unpacks to more than ${MAX_UNPACKED_MIB} MiB`
        : 'its bundle is not valid gzip',
    );
  }
  const generated = (kind: string, key: string) =>
    objects
      .filter(object => object.kind === CSV.kind)
      .flatMap(csv => mapsIn(getAt(csv, ['spec', 'install', 'spec', key])))
      .map(({ serviceAccountName, rules }) => ({
        kind,
        account: textIn(serviceAccountName) ?? '',
        grants: grantsOf({ rules }),
      }));
  const found = {
    files: GRANTING_KINDS.flatMap(kind =>
      objects
        .filter(object => object.kind === kind)
        .map(object => ({
          kind,
          name: textAt(object, ['metadata', 'name']) ?? '',
          grants: grantsOf(object),
        })),
    ),
    generated: [
      ...generated('Role', 'permissions'),
      ...generated('ClusterRole', 'clusterPermissions'),
    ],
  };
  return JSON.stringify(found).length > MAX_GRANTS_MIB * MIB
    ? unreadBundle(`its rules come to more than ${MAX_GRANTS_MIB} MiB`)
    : found;
}

function filesOf({ metadata, data = {}, binaryData = {} }: PackedBundle) {
  if (metadata.annotations?.['olm.contentEncoding'] !== 'gzip+base64')
    return Object.values(data);
  let left = MAX_UNPACKED_MIB * MIB;
  return Object.values(binaryData).map(stored => {
    // OLM's own base64 is inside that of Kubernetes.
    const zipped = Buffer.from(atob(stored), 'base64');
    const bytes = gunzipSync(zipped, { maxOutputLength: Math.max(left, 1) });
    left -= bytes.length;
    return bytes.toString();
  });
}

/** As OLM does, it takes a file's first document, lets a repeated key win, and passes over what it cannot read. */
function objectIn(file: string): Record<string, unknown>[] {
  try {
    return loadAll(file, null, { json: true }).filter(isMap).slice(0, 1);
  } catch {
    return [];
  }
}
