import { readDeployable } from '../applications/deployable/readDeployable';
import { admitPaas } from '../projects/paas/admitPaas';
import { surroundingsOf } from '../projects/paas/surroundingsOf';
import { tenancyOf } from '../projects/paas/Tenancy';
import { DEPLOYABLE } from '../registry';
import { checkSize } from './checkSize';

const list = (length, item) => Array.from({ length }, (_, at) => item(at));
const map = (length, value) =>
  Object.fromEntries(list(length, at => [`k${at}`, value]));
const said = findings =>
  findings.map(({ field, message }) => `${field} ${message}`).join('\n');

it('counts fields and items at every depth', () => {
  const value = { a: [1, { b: 2 }], c: null };
  expect(checkSize('spec', value, 5)).toEqual([]);
  expect(said(checkSize('spec', value, 4))).toMatch(/^spec has more than 4 /);
});

it.each([
  [{ command: list(19_000, String), labels: map(200, 'v') }, /^$/],
  [{ command: list(20_000, String) }, /^spec has more than 20,000 fields.*$/],
  [{ labels: map(201, 'v') }, /^spec.labels has more than 200 labels.*$/],
])('bounds an Application, posted or stored, case %#', (spec, expected) => {
  const { apiVersion, kind, validate } = DEPLOYABLE.application;
  const app = {
    apiVersion,
    kind,
    metadata: { name: 'web', namespace: 'shop' },
    spec: { image: 'web:1', port: 80, ...spec },
  };
  expect(said(readDeployable(app).findings)).toMatch(expected);
  expect(said(validate(app))).toMatch(expected);
});

it.each([
  [200, 250, /^$/],
  [200, 251, /^spec.groups give access more than 50,000 times.*$/],
  [1, 20_000, /^spec has more than 20,000 fields.*$/],
])('bounds a Paas of %i namespaces and %i users', (count, users, expected) => {
  const paas = {
    metadata: { name: 'shop' },
    spec: {
      quota: { 'limits.cpu': '1' },
      namespaces: map(count, {}),
      groups: { staff: { users: list(users, at => `user${at}`) } },
    },
  };
  const config = {
    metadata: { name: 'paas-config' },
    spec: {
      decryptKeySecret: { name: 'keys', namespace: 'berth-system' },
      rolemappings: { default: ['admin'] },
    },
  };
  const around = surroundingsOf(paas, tenancyOf([], {}));
  const { findings } = admitPaas(paas, { config, rules: {}, around });
  expect(said(findings)).toMatch(expected);
});
