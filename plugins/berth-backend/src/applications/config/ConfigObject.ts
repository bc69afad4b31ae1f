import { isUtf8 } from 'node:buffer';
import { wasApplied, type KubeObject } from '@berth/kube';
import {
  checkConfigKey,
  MAX_CONFIG_BYTES,
  type Finding,
} from '@berth/manifests';
import type { ConfigDetails, ConfigKind } from '@berth/plugin-berth-common';
import {
  refuseField,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';

/** A Secret's `data` and a ConfigMap's `binaryData` are in base64. */
export interface ConfigObject extends KubeObject {
  kind: ConfigKind;
  data?: Record<string, string>;
  binaryData?: Record<string, string>;
  immutable?: boolean;
}

export const CONFIG_KINDS: ConfigKind[] = ['ConfigMap', 'Secret'];

/** It moves the time in `managedFields`, which the removal of a key alone does not. */
export const CHANGED_AT = 'berth.dev/changed-at';
const MAX_KEYS = 10_000;
const CLUSTERS_OWN = ['kube-root-ca.crt', 'openshift-service-ca.crt'];

/** What keeps the content, and would undo a change. Not every controller leaves an owner reference. */
export function ownerOf(object: KubeObject): string | undefined {
  const { name, labels = {}, annotations = {} } = object.metadata;
  const [reference] = object.metadata.ownerReferences ?? [];
  if (reference) return `${reference.kind} ${reference.name}`;
  const release =
    annotations['meta.helm.sh/release-name'] ??
    (labels.owner === 'helm' && labels.name);
  if (release) return `Helm release ${release}`;
  const certificate = annotations['cert-manager.io/certificate-name'];
  if (certificate) return `Certificate ${certificate}`;
  if (wasApplied(object)) return "Berth's controller";
  return CLUSTERS_OWN.includes(name) ||
    annotations['kubernetes.io/service-account.name']
    ? 'Kubernetes'
    : undefined;
}

/** When its values were last written, as far as its metadata tells. It is exact to the second. */
export function changedAt({ metadata }: KubeObject): number {
  const writes = (metadata.managedFields ?? []).filter(({ fieldsV1 }) =>
    [`"f:data"`, `"f:binaryData"`, `"f:stringData"`, `"f:${CHANGED_AT}"`].some(
      field => JSON.stringify(fieldsV1 ?? {}).includes(field),
    ),
  );
  const times = [metadata.creationTimestamp, ...writes.map(({ time }) => time)];
  return Math.max(...times.map(time => Date.parse(time ?? '') || 0));
}

export function entriesOf(object: ConfigObject): ConfigDetails['entries'] {
  const isShown = object.kind === 'ConfigMap';
  return [
    ...Object.entries(object.data ?? {}).map(([key, text]) =>
      isShown ? { key, text } : { key },
    ),
    ...Object.keys(object.binaryData ?? {}).map(key => ({ key })),
  ];
}

/** `values` are in base64. A refusal names keys, and never a value. */
export function withValues<T extends ConfigObject>(
  object: T,
  {
    values,
    remove = [],
  }: { values: Record<string, string>; remove?: string[] },
): T {
  if (Object.keys(values).length > MAX_KEYS)
    refuseField('values', `has over ${MAX_KEYS} keys; send fewer at a time`);
  refuseIfAny(Object.entries(values).flatMap(entry => checkValue(...entry)));
  const [data, binaryData] = [object.data, object.binaryData].map(
    entries => new Map(Object.entries(entries ?? {})),
  );
  for (const key of [...remove, ...Object.keys(values)]) {
    data.delete(key);
    binaryData.delete(key);
  }
  const isSecret = object.kind === 'Secret';
  for (const [key, base64] of Object.entries(values)) {
    const bytes = Buffer.from(base64, 'base64');
    if (isSecret) data.set(key, base64);
    else if (isUtf8(bytes) && !bytes.includes(0))
      data.set(key, bytes.toString());
    else binaryData.set(key, base64);
  }
  const size =
    sizeOf(data, isSecret ? 'base64' : 'utf8') + sizeOf(binaryData, 'base64');
  if (size > MAX_CONFIG_BYTES)
    refuseField(
      'values',
      `would take ${size} bytes, and a ${object.kind} holds 1 MiB (${MAX_CONFIG_BYTES} bytes) at most; split it, or use a volume`,
    );
  const annotations = {
    ...object.metadata.annotations,
    [CHANGED_AT]: new Date().toISOString(),
  };
  return {
    ...object,
    metadata: { ...object.metadata, annotations },
    data: Object.fromEntries(data),
    ...(!isSecret && { binaryData: Object.fromEntries(binaryData) }),
  };
}

function checkValue(key: string, base64: string): Finding[] {
  const field = `values.${key}`;
  return Buffer.from(base64, 'base64').toString('base64') === base64
    ? checkConfigKey(field, key)
    : [{ field, message: 'must be in base64' }];
}

function sizeOf(values: Map<string, string>, encoding: BufferEncoding) {
  return [...values.values()].reduce(
    (sum, value) => sum + Buffer.byteLength(value, encoding),
    0,
  );
}
