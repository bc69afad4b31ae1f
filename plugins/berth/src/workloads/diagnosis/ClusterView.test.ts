import { item, NOW, pod, view } from '../__testUtils__/objects';

const titles = items => view(items).diagnoses.map(({ title }) => title);

it('claims nothing of a Service when pods could not be read', () => {
  const service = item('services', 'web', {
    spec: { selector: { app: 'web' } },
  });
  const errors = [{ resourcePath: '/api/v1/namespaces/shop/pods' }];
  const { diagnoses, health, stateOf } = view([service], { errors });
  expect(diagnoses).toEqual([]);
  expect(health.text).toBe('Health unknown');
  expect(stateOf(service)).toBeUndefined();
});

describe('the health line', () => {
  it('is not green for pending pods', () => {
    const pending = pod('a', { container: {}, status: { phase: 'Pending' } });
    expect(view([pending]).health).toEqual({
      level: 'waiting',
      text: 'In progress: 0 of 1 pod ready',
    });
  });

  it('is not green for old data, and gives its age', () => {
    expect(view([pod('a')], { freshAt: NOW - 130_000 }).health).toEqual({
      level: 'warning',
      text: 'Out of touch: shown as it was 2 min ago',
    });
  });

  it('is not green for a custom resource that says it is not ready', () => {
    const levelWith = status =>
      view([
        pod('a'),
        item('customresources', 'tls', {
          status: { conditions: [{ type: 'Ready', status }] },
        }),
      ]).health.level;
    expect(['True', 'Unknown', 'False'].map(levelWith)).toEqual([
      'ok',
      'ok',
      'warning',
    ]);
  });

  it.each([
    ['Degraded', 'RouteNotAccepted', 'broken', ['Hostname is not served']],
    ['Degraded', 'CertificateNotIssued', 'broken', ['Hostname is not served']],
    ['Progressing', 'CertificateNotIssued', 'waiting', []],
    ['Healthy', 'RouteNotAccepted', 'ok', []],
  ])(
    'follows an Application with ready pods that is %s with %s',
    (health, reason, level, found) => {
      const message = 'The way in is not whole';
      const items = [
        pod('a'),
        item('customresources', 'web', {
          apiVersion: 'skiperator.kartverket.no/v1alpha1',
          kind: 'Application',
          status: {
            conditions: [{ type: 'Ready', status: 'True' }],
            rollout: {
              health,
              message: health === 'Healthy' ? 'All pods are ready' : message,
            },
            warnings: [{ reason, message }],
          },
        }),
      ];
      expect(view(items).health.level).toBe(level);
      expect(titles(items)).toEqual(found);
    },
  );

  it('stays green when only another kind is unreadable', () => {
    const errors = [{ resourcePath: '/apis/batch/v1/jobs' }];
    expect(view([pod('a')], { errors }).health.level).toBe('ok');
  });
});
