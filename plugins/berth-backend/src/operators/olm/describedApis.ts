import type { OperatorDescriptor } from '@berth/plugin-berth-common';
import {
  isMap,
  type ApiDescription,
  type CsvDescription,
} from '@berth/manifests';
import { jsonMapIn, parseJson } from '../../platform/lenientJson';

// All of this is written by a package's author. What is malformed counts as absent.

export type Json = Record<string, unknown>;
export type Annotations = Record<string, string> | undefined;

export interface Api extends ApiDescription {
  /** `<plural>.<group>` */
  name: string;
  group: string;
  version: string;
  kind: string;
  title: string;
}

export const textIn = (value: unknown) =>
  typeof value === 'string' && value !== '' ? value : undefined;

export const listIn = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : [];

export const mapsIn = (value: unknown) => listIn(value).filter(isMap);

export function apisOf(
  { customresourcedefinitions, apiservicedefinitions }: CsvDescription,
  relation: 'owned' | 'required',
): Api[] {
  return [customresourcedefinitions, apiservicedefinitions]
    .flatMap(section => mapsIn(section?.[relation]))
    .flatMap((entry: ApiDescription) => {
      const [plural, ...rest] = (textIn(entry.name) ?? '').split('.');
      const group = textIn(entry.group) ?? rest.join('.');
      const [version, kind] = [textIn(entry.version), textIn(entry.kind)];
      if (!plural || !group || !version || !kind) return [];
      const title = textIn(entry.displayName) ?? kind;
      return {
        ...entry,
        name: `${plural}.${group}`,
        group,
        version,
        kind,
        title,
      };
    });
}

/** The owned APIs that people are meant to create. */
export function publicApisOf(
  description: CsvDescription,
  annotations: Annotations,
): Api[] {
  const internal = listIn(
    parseJson(annotations?.['operators.operatorframework.io/internal-objects']),
  );
  return apisOf(description, 'owned').filter(
    ({ name }) => !internal.includes(name),
  );
}

/** The instance that an operator asks for once it is installed. */
export function initialResourceOf(annotations: Annotations): Json | undefined {
  return jsonMapIn(
    annotations?.['operatorframework.io/initialization-resource'],
  );
}

export function exampleOf(
  annotations: Annotations,
  { apiVersion, kind }: { apiVersion: string; kind: string },
): Json | undefined {
  return [
    ...listIn(parseJson(annotations?.['alm-examples'])),
    initialResourceOf(annotations),
  ]
    .filter(isMap)
    .find(
      example => example.apiVersion === apiVersion && example.kind === kind,
    );
}

export function descriptorsIn(list: unknown): OperatorDescriptor[] {
  return mapsIn(list).flatMap(entry => {
    const path = textIn(entry.path);
    if (!path) return [];
    return {
      path,
      displayName: textIn(entry.displayName),
      description: textIn(entry.description),
      urns: listIn(entry['x-descriptors']).flatMap(urn => textIn(urn) ?? []),
    };
  });
}
