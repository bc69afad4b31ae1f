import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '@berth/kube';
import { CSV, readManifests, type BundledCsv } from '@berth/manifests';

type Schema = Record<string, unknown> & {
  type?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
};

export type Crd = KubeObject & {
  spec: {
    group: string;
    scope?: string;
    names: { kind: string; plural: string };
    version?: string;
    versions?: { name: string }[];
    validation?: { openAPIV3Schema: Schema };
  };
};

/** The CRDs and the CSV of each folder at or below this one. */
export function readFolder(
  folder: string,
): { crds: Crd[]; csv?: BundledCsv }[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const objects = entries
    .filter(({ name }) => /\.ya?ml$/.test(name))
    .flatMap(({ name }) =>
      readManifests(readFileSync(join(folder, name)), name),
    );
  const crds = objects.filter(
    ({ kind }) => kind === 'CustomResourceDefinition',
  ) as Crd[];
  const csv = objects.find(({ kind }) => kind === CSV.kind) as
    BundledCsv | undefined;
  return [
    ...(crds.length > 0 ? [{ crds: crds.map(asV1), csv }] : []),
    ...entries
      .filter(entry => entry.isDirectory())
      .flatMap(({ name }) => readFolder(join(folder, name))),
  ];
}

/** Old bundles hold `v1beta1` CRDs, which no current API server takes. */
function asV1(crd: Crd): Crd {
  if (crd.apiVersion.endsWith('/v1')) return crd;
  const { group, names, scope = 'Namespaced', validation, version } = crd.spec;
  const openAPIV3Schema = structural({
    type: 'object',
    ...validation?.openAPIV3Schema,
  });
  delete openAPIV3Schema.properties?.metadata;
  const versions = (crd.spec.versions ?? [{ name: version! }]).map(
    ({ name }, index) => ({
      name,
      served: true,
      storage: index === 0,
      schema: { openAPIV3Schema },
    }),
  );
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: crd.kind,
    metadata: { name: crd.metadata.name },
    spec: { group, names, scope, versions },
  };
}

function structural({
  properties,
  items,
  anyOf,
  oneOf,
  ...schema
}: Schema): Schema {
  if (!properties && !schema.type && (anyOf ?? oneOf))
    return { 'x-kubernetes-int-or-string': true };
  if (items) return { ...schema, type: 'array', items: structural(items) };
  if (!properties && schema.type && schema.type !== 'object') return schema;
  return {
    ...schema,
    'x-kubernetes-preserve-unknown-fields': true,
    ...(properties && {
      type: 'object',
      properties: Object.fromEntries(
        Object.entries(properties).map(([key, child]) => [
          key,
          structural(child),
        ]),
      ),
    }),
  };
}
