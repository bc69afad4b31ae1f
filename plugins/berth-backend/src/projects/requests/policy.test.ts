import fc from 'fast-check';
import { paasConfig } from '../../__testUtils__/paasFixtures';
import { project } from '../../__testUtils__/projectRequests';
import { reasonsToWait } from './policy';

const quotas = { defaults: { 'limits.cpu': '1', pods: '5' } };
const config = paasConfig({
  capabilities: {
    plain: { quotas, extra_permissions: { robot: ['view'] } },
    mighty: { quotas, default_permissions: { robot: ['view'] } },
  },
});
const policy = { maxTotal: { 'limits.cpu': '4' }, maxProjects: 50 };
const cpu = amount => ({ quota: { 'limits.cpu': `${amount}` } });

const judge = (proposal, facts) =>
  reasonsToWait(
    { owner: 'shop-team', removes: [], ...proposal },
    { policy, config, requesterGroups: ['shop-team'], others: [], ...facts },
  ).join('; ');
const change = (spec, proposal) =>
  judge({ before: project('a'), after: project('a', spec), ...proposal });

it.each([
  cpu(4),
  { namespaces: { dev: {}, test: {} } },
  { capabilities: { plain: {} } },
  { secrets: { url: 'sealed' } },
])('approves %j', spec => expect(change(spec)).toBe(''));

it.each([
  [cpu('4001m'), 'above 4'],
  [{ ...cpu(4), capabilities: { plain: {} } }, '5 of limits.cpu'],
  [{ quota: { pods: '1' } }, 'sets no limits.cpu'],
  [{ capabilities: { plain: { quota: { pods: '6' } } } }, 'changes pods'],
  [{ capabilities: { mighty: {} } }, 'cluster-wide'],
  [{ capabilities: { plain: { extra_permissions: true } } }, 'cluster-wide'],
  [
    { groups: { team: { query: 'shop-team', roles: ['view'] } } },
    'groups or roles',
  ],
  [{ groups: { team: { users: ['ada'] } } }, 'groups or roles'],
  [{ namespaces: { dev: { groups: ['team'] } } }, 'groups or roles'],
  [{ managedByPaas: 'other' }, 'managedByPaas'],
])('leaves %j to an approver', (spec, reason) =>
  expect(change(spec)).toContain(reason),
);

it('leaves a new owner, a deletion and guests of a new project to an approver', () => {
  expect(change({}, { after: project('a', {}, 'others') })).toContain(
    'changes the owner',
  );
  expect(change({}, { after: undefined })).toContain('deletes the project');
  expect(change({}, { removes: ['a-dev'] })).toContain('deletes a namespace');
  const groups = { guests: { users: ['ada'] } };
  expect(judge({ after: project('a', { groups }) })).toContain('gives access');
  const small = { after: project('a') };
  expect(judge(small)).toBe('');
  expect(judge(small, { requesterGroups: [] })).toContain('not in the owner');
  expect(judge(small, { policy: undefined })).toContain('needs an approver');
  expect(
    judge(small, {
      policy: { ...policy, maxProjects: 1 },
      others: [project('b')],
    }),
  ).toContain('2 projects');
});

it('approves exactly while the sum of all projects is within the total', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2_000), { minLength: 1 }), millis => {
      const [after, ...others] = millis.map((amount, at) =>
        project(`p${at}`, cpu(`${amount}m`)),
      );
      expect(judge({ after }, { others }) === '').toBe(
        millis.reduce((a, b) => a + b) <= 4_000,
      );
    }),
    { seed: 1 },
  );
});
