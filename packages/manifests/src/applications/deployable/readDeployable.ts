import type { TSchema } from '@sinclair/typebox';
import { checkSize } from '../../core/checkSize';
import { findingIf, type Finding } from '../../core/Manifest';
import { checkLabels, isNamespaceName } from '../../core/names';
import {
  OneOf,
  Struct,
  Text,
  TextMap,
} from '../../core/schema/building-blocks';
import { checkShape } from '../../core/schema/checkShape';
import { versionsOf } from '../../core/schema/KindDefinition';
import {
  asWrittenIn,
  DEPLOYABLES,
  inVersion,
  typeOf,
  type Deployable,
} from '../../registry';

const MAX_DEPTH = 64;

/** What `kubectl get` prints besides what was written. */
const SERVER_METADATA =
  /^(creationTimestamp|deletion\w+|finalizers|generation|managedFields|ownerReferences|resourceVersion|selfLink|uid)$/;

const Metadata = Struct({
  required: { name: Text(), namespace: Text() },
  optional: { labels: TextMap(), annotations: TextMap() },
});

const VERSIONS = DEPLOYABLES.flatMap(versionsOf).map(
  ({ apiVersion, kind, spec }) => ({
    apiVersion,
    kind,
    spec,
    whole: Struct({
      required: { apiVersion: Text(), kind: Text(), metadata: Metadata, spec },
    }),
  }),
);

const Head = Struct({
  required: { kind: OneOf(DEPLOYABLES.map(({ kind }) => kind)) },
  additionalProperties: true,
});

/** The schema of `spec` in a manifest of this kind and version. */
export function specSchemaOf(manifest: {
  apiVersion?: unknown;
  kind?: unknown;
}): TSchema | undefined {
  return versionOf(manifest)?.spec;
}

/**
 * Reads a manifest as people write or export it: in any served version, with
 * empty keys, or with the server's own fields. `resource` is in the stored
 * version, and is absent if the shape is wrong. Findings name the fields of `input`.
 */
export function readDeployable(input: unknown): {
  resource?: Deployable;
  findings: Finding[];
} {
  const unknownKind = checkShape(Head, input);
  if (unknownKind.length > 0) return { findings: unknownKind };
  const tooLarge = checkSize('spec', (input as Deployable).spec);
  if (tooLarge.length > 0) return { findings: tooLarge };
  const { status: _status, ...written } = withoutNulls(input) as Deployable;
  const version = versionOf(written);
  if (!version) {
    const served = VERSIONS.filter(({ kind }) => kind === written.kind);
    const message = `must be ${served.map(each => each.apiVersion).join(' or ')}`;
    return { findings: [{ field: 'apiVersion', message }] };
  }
  const manifest = {
    ...written,
    metadata: Object.fromEntries(
      Object.entries(written.metadata ?? {}).filter(
        ([key]) => !SERVER_METADATA.test(key),
      ),
    ),
  } as unknown as Deployable;
  const misshapen = checkShape(version.whole, manifest);
  if (misshapen.length > 0) return { findings: misshapen };

  const resource = inVersion(manifest);
  const findings = [
    ...findingIf(
      !isNamespaceName(resource.metadata.namespace),
      'metadata.namespace',
      'is not the name of a namespace',
    ),
    ...checkLabels('metadata.labels', resource.metadata.labels),
    ...typeOf(resource).validate(resource),
  ];
  return { resource, findings: asWrittenIn(manifest, findings) };
}

/** The findings that hold back a write. A fault that the stored resource has already does not, so that it can still be scaled or paused. */
export function refusalsAmong(
  findings: Finding[],
  stored?: unknown,
): Finding[] {
  const keyOf = ({ field, message }: Finding) => `${field} ${message}`;
  const old = new Set(stored ? readDeployable(stored).findings.map(keyOf) : []);
  return findings.filter(finding => !old.has(keyOf(finding)));
}

function versionOf(manifest: { apiVersion?: unknown; kind?: unknown }) {
  return VERSIONS.find(
    ({ apiVersion, kind }) =>
      apiVersion === manifest.apiVersion && kind === manifest.kind,
  );
}

/** The API server drops a key without a value, such as a bare `env:`. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH)
    return value;
  if (Array.isArray(value))
    return value.map(item => withoutNulls(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, child]) => child !== null)
      .map(([key, child]) => [key, withoutNulls(child, depth + 1)]),
  );
}
