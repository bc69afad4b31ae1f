import fc from 'fast-check';
import { checkLabels } from '../names';
import { defaultRenderContext } from '../site/defaultRenderContext';
import { parseImage, versionOf } from '../workload/image';
import { renderApplication } from './renderApplication';
import { APPLICATION } from './schema';
import { validateApplication } from './validateApplication';

const app = spec => ({
  ...APPLICATION,
  metadata: { name: 'web', namespace: 'shop' },
  spec: { image: 'web:1', port: 80, ...spec },
});
const render = spec =>
  Object.fromEntries(
    renderApplication(app(spec), defaultRenderContext()).map(object => [
      object.kind,
      object,
    ]),
  );

it.each([
  [undefined, undefined, [2, 5], '50%'],
  [0, 0, undefined, undefined],
  [{ min: 0, max: 3 }, 0, undefined, undefined],
  [1, 1, undefined, 0],
  [{ min: 1 }, undefined, [1, 5], 0],
  [{ min: 10 }, 10, undefined, '50%'],
])('scales replicas: %j', (replicas, fixed, range, minAvailable) => {
  const {
    Deployment,
    HorizontalPodAutoscaler: hpa,
    PodDisruptionBudget: pdb,
  } = render({ replicas });
  expect([
    Deployment.spec.replicas,
    hpa && [hpa.spec.minReplicas, hpa.spec.maxReplicas],
    pdb?.spec.minAvailable,
  ]).toEqual([fixed, range, minAvailable]);
});

it('lets labels neither forge ownership nor break the selector', () => {
  const { Deployment } = render({
    labels: {
      app: 'other',
      'application.skiperator.no/app-name': 'other',
      tier: 'a',
    },
  });
  expect(Deployment.spec.template.metadata.labels).toMatchObject({
    app: 'web',
    'application.skiperator.no/app-name': 'web',
    tier: 'a',
  });
});

it.each([
  [{ replicas: 'two' }, 'spec.replicas'],
  [{ replicas: { min: -1 } }, 'spec.replicas.min'],
  [{ port: 0 }, 'spec.port'],
  [{ image: 'web@sha256:abc' }, 'spec.image'],
])('refuses %j', (spec, field) => {
  expect(validateApplication(app(spec))).toMatchObject([{ field }]);
});

it("does not take a registry's port for a tag", () => {
  expect(parseImage('host:5000/team/web')).toEqual({
    registry: 'host:5000',
    repository: 'team/web',
  });
  expect(versionOf('host:5000/web')).toBe('latest');
});

it('makes a valid label of any tag', () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a_][a._-]{0,100}$/, { size: 'max' }),
      tag =>
        expect(checkLabels('', { v: versionOf(`web:${tag}`) })).toEqual([]),
    ),
    { seed: 1 },
  );
});
