import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readManifests, type Manifest } from '@berth/manifests';

/** The path of a file in this checkout. */
export function inRepository(...parts: string[]): string {
  // eslint-disable-next-line no-restricted-syntax -- the launcher only ever runs from its source
  return resolve(__dirname, '../../..', ...parts);
}

export function manifestsIn(path: string): Manifest[] {
  return readManifests(readFileSync(path), path);
}
