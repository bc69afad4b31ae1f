import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { manifestsIn } from '../../__testUtils__/harness';

const CRDS = '../shared/conformance/crds';
// eslint-disable-next-line no-restricted-syntax -- tests run from the source
const folder = resolve(__dirname, '../../../../..', CRDS);

/** Where they are present, OLM's own CRDs check all that Berth and the stand-in write. */
export const realCrds = (existsSync(folder) ? readdirSync(folder) : [])
  .filter(name => name.startsWith('operators.coreos.com'))
  .flatMap(name => manifestsIn(`${CRDS}/${name}`));
