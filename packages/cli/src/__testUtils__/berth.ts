import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { run } from '../run';

// eslint-disable-next-line no-restricted-syntax -- tests run from the source
export const inRepository = path => resolve(__dirname, '../../../..', path);

/** Runs a command line in this process. */
export async function berth(args, input?) {
  const result = { stdout: '', stderr: '' };
  const code = await run(args, {
    read: input === undefined ? undefined : async () => Buffer.from(input),
    print: text => (result.stdout += text),
    tell: text => (result.stderr += text),
  });
  return { code, ...result };
}

const folders = [];
afterAll(() => folders.forEach(folder => rmSync(folder, { recursive: true })));

/** A new folder with these files. Returns the function that gives a path in it. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'berth cli-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

export const resource = (apiVersion, kind, name, rest) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}, namespace: shop-dev}\n${rest}\n`;
export const application = (name, spec = '') =>
  resource(
    'skiperator.kartverket.no/v1alpha1',
    'Application',
    name,
    `spec:\n  image: shop/${name}:1\n  port: 8080\n${spec}`,
  );
