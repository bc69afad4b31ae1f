import { placeFindings } from '../forms/placeFindings';
import { projectForm } from './projectForm';

const form = projectForm({
  groups: ['ops'],
  capabilities: [
    {
      name: 'ci',
      fields: [{ name: 'repo.url' }, { name: 'branch', default: 'main' }],
    },
    { name: 'logs', fields: [{ name: 'level' }] },
  ],
});
const values = {
  ...form.initial,
  name: ' shop ',
  namespaces: 'dev,  test, dev',
  capabilities: ['ci'],
  fields: { ci: { 'repo.url': ' r ', branch: '' }, logs: { level: 'x' } },
};

it('trims what was typed, and sends neither empty fields nor those of an unticked capability', () => {
  const { metadata, spec } = form.manifest(values);
  expect([metadata.name, spec.namespaces, spec.capabilities]).toEqual([
    'shop',
    { dev: {}, test: {} },
    { ci: { custom_fields: { 'repo.url': 'r' } } },
  ]);
});

it('puts each finding on its field, and loses none', () => {
  const findings = [
    'spec.namespaces.dev',
    'spec.capabilities.ci.custom_fields.repo.url',
    'spec.requestor',
  ].map(field => ({ field, message: 'no' }));
  expect(placeFindings(findings, form.fields(values))).toEqual({
    errors: {
      namespaces: { __errors: ['no'] },
      fields: { ci: { 'repo.url': { __errors: ['no'] } } },
    },
    unplaced: ['spec.requestor: no'],
  });
});
