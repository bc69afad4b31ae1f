import { item, NOW, pod, view } from '../__testUtils__/objects';
import { lineOf } from '../overview/lineOf';

it('claims nothing of a Service when pods could not be read', () => {
  const service = item('services', 'web', {
    spec: { selector: { app: 'web' } },
  });
  const errors = [{ resourcePath: '/api/v1/namespaces/shop/pods' }];
  expect(view([service], { errors }).stateOf(service)).toBeUndefined();
});

it("marks the pods that the backend's problem names, in that cluster only", () => {
  const pods = [pod('a'), pod('b')];
  const problem = (cluster, name) => ({
    cluster,
    level: 'broken',
    object: { uid: 'deployments/web', namespace: 'shop' },
    pods: [name],
  });
  const { stateOf } = view(pods, {
    problems: [problem('local', 'a'), problem('other', 'b')],
  });
  expect(pods.map(each => stateOf(each).level)).toEqual(['broken', 'ok']);
});

describe("a cluster's line", () => {
  const line = (there, items, state) =>
    lineOf('local', {
      health: { clusters: there ? [{ cluster: 'local', ...there }] : [] },
      view: view(items, state),
    });

  it("is the backend's word, however well the pods look", () => {
    expect(
      line({ state: 'degraded', summary: 'No such Service' }, [pod('a')])
        .headline,
    ).toEqual({
      level: 'broken',
      text: 'Degraded: No such Service',
    });
  });

  it('is not green before the backend has answered', () => {
    expect(lineOf('local', { view: view([pod('a')]) }).headline.level).toBe(
      'waiting',
    );
  });

  it('gives the age of old objects, and the cause once', () => {
    const summary = 'The cluster cannot be reached';
    const state = { freshAt: NOW - 130_000, errors: [{ message: summary }] };
    expect(line({ state: 'unknown', summary }, [pod('a')], state)).toEqual({
      headline: { level: 'warning', text: `Unknown: ${summary}` },
      notes: ['Out of touch: shown as it was 2 min ago'],
    });
  });

  it('does not say that nothing is there when something is hidden', () => {
    expect(line(undefined, []).headline.text).toBe('Nothing found');
    expect(
      line(undefined, [], { errors: [{ message: 'Hidden' }] }).headline.text,
    ).toBe('Unknown');
  });
});
