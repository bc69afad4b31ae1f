import fc from 'fast-check';
import { clusterIdentity, groupEntityRef } from './identity';

const identityOf = (
  userEntityRef,
  ownershipEntityRefs = [],
  mapping = undefined,
) => clusterIdentity({ userEntityRef, ownershipEntityRefs }, mapping);

it('drops the default namespace, keeps any other, and adds the prefixes', () => {
  expect(
    identityOf(
      'User:default/Ada',
      ['user:default/ada', 'group:default/shop', 'group:ldap/shop'],
      { userPrefix: 'u:', groupPrefix: 'g:' },
    ),
  ).toEqual({
    user: 'u:ada',
    groups: ['g:ldap/shop', 'g:shop'],
  });
});

it('never yields a system name', () => {
  expect(() => identityOf('user:default/system:admin')).toThrow(
    'has no name in the cluster',
  );
  expect(() =>
    identityOf('user:default/admin', [], { userPrefix: 'system:' }),
  ).toThrow('has no name in the cluster');
  expect(
    identityOf('user:default/a', ['group:default/system:masters']).groups,
  ).toEqual([]);
});

it('is one-to-one: a group name leads back to its reference', () => {
  const part = fc.stringMatching(/^(default|[ab][ab./:]{0,3})$/);
  fc.assert(
    fc.property(
      part,
      part,
      fc.constantFrom('', 'oidc:'),
      (namespace, name, groupPrefix) => {
        const ref = `group:${namespace}/${name}`;
        const { groups } = identityOf('user:default/a', [ref], { groupPrefix });
        expect(
          groups.map(group => groupEntityRef(group, { groupPrefix })),
        ).toEqual(/[/:]/.test(namespace + name) ? [] : [ref]);
      },
    ),
    { seed: 1 },
  );
});
