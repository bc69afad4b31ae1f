import { CSV_PROPERTIES, isMap, type Csv } from '@berth/manifests';
import { jsonMapIn } from '../../platform/lenientJson';
import { apisOf, mapsIn, textIn } from './describedApis';

// A dependency is written as a page names it: `package signer` or `Signer.example.com`.

export const providedBy = (csv: Csv) => named(csv, 'owned');

export const requiredBy = (csv: Csv) => named(csv, 'required');

/** A CSV says them in its spec, and OLM adds those of its bundle's `dependencies.yaml` as properties. */
function named({ metadata, spec }: Csv, relation: 'owned' | 'required') {
  const suffix = relation === 'required' ? '.required' : '';
  const { properties } =
    jsonMapIn(metadata.annotations?.[CSV_PROPERTIES]) ?? {};
  const valuesOf = (wanted: string) =>
    mapsIn(properties).flatMap(({ type, value }) =>
      type === wanted + suffix && isMap(value) ? [value] : [],
    );
  const packages = valuesOf('olm.package').flatMap(
    ({ packageName }) => textIn(packageName) ?? [],
  );
  const apis = [...apisOf(spec, relation), ...valuesOf('olm.gvk')].flatMap(
    ({ kind, group }) =>
      textIn(kind) && textIn(group) ? `${kind}.${group}` : [],
  );
  return [...new Set([...packages.map(name => `package ${name}`), ...apis])];
}
