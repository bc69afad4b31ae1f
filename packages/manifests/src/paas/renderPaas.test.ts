import fc from 'fast-check';
import { parseQuantity } from '../quantity/quantity';
import { renderPaas } from './renderPaas';
import { validatePaas } from './validatePaas';

const config = {
  spec: {
    rolemappings: { default: ['admin'] },
    validations: { paas: { groupName: '^[a-z]+$' } },
    capabilities: {
      ci: {
        quotas: { defaults: { pods: 5 } },
        custom_fields: { repo: { required: true } },
      },
      external: { quotas: {} },
    },
  },
};
const paas = (spec, name = 'shop') => ({
  metadata: { name },
  spec: { quota: { pods: 1 }, namespaces: { dev: {} }, ...spec },
});
const ofKind = (kind, spec) =>
  renderPaas(paas(spec), config).filter(object => object.kind === kind);

it('gives a capability a namespace unless it is external', () => {
  expect(
    ofKind('Namespace', { capabilities: { ci: {}, external: {} } }).map(
      ({ metadata }) => metadata.name,
    ),
  ).toEqual(['shop-dev', 'shop-ci']);
});

it('never hands out more than the budget', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.nat(100_000),
      (count, millicores) => {
        const namespaces = Object.fromEntries(
          Array.from({ length: count }, (_, index) => [`n${index}`, {}]),
        );
        const quotas = ofKind('ResourceQuota', {
          namespaces,
          quota: { 'limits.cpu': `${millicores}m` },
        });
        return (
          quotas.reduce(
            (sum, { spec }) => sum + parseQuantity(spec.hard['limits.cpu']),
            0n,
          ) <= parseQuantity(`${millicores}m`)
        );
      },
    ),
    { seed: 1 },
  );
});

it.each([
  [paas({ namespaces: { system: {} } }, 'kube'), 'metadata.name'],
  [
    paas({ namespaces: { ['a'.repeat(60)]: {} } }),
    `spec.namespaces.${'a'.repeat(60)}`,
  ],
  [
    paas({ namespaces: { dev: { groups: ['nobody'] } } }),
    'spec.namespaces.dev.groups',
  ],
  [paas({ quota: {} }), 'spec.quota'],
  [
    paas({ groups: { all: { query: 'system:authenticated' } } }),
    'spec.groups.all',
  ],
  [paas({ groups: { Ops: {} } }), 'spec.groups.Ops'],
  [
    paas({ groups: { ops: { roles: ['constructor'] } } }),
    'spec.groups.ops.roles',
  ],
  [
    paas({ capabilities: { ci: {} } }),
    'spec.capabilities.ci.custom_fields.repo',
  ],
])('refuses %j', (resource, field) => {
  expect(validatePaas(resource, config)).toMatchObject([{ field }]);
});
