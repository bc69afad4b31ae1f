import type { HealthReply } from '@berth/plugin-berth-common';
import { STATES } from '../../health/HealthMark';
import type { HealthProps } from '../../layout/Health';
import type { ClusterView } from '../diagnosis/ClusterView';

/** What the backend says of one cluster, and below it what could not be read there, each said once. */
export function lineOf(
  name: string,
  {
    health,
    view,
  }: { health?: Pick<HealthReply, 'clusters'>; view?: ClusterView },
): { headline: HealthProps; notes: string[] } {
  const there = health?.clusters.find(({ cluster }) => cluster === name);
  const notes = [
    ...new Set(
      [
        view?.outOfTouch ?? [],
        view?.errors.map(({ message }) => message) ?? [],
      ].flat(),
    ),
  ];
  if (there) {
    const { level, text } = STATES[there.state];
    return {
      headline: { level, text: `${text}: ${there.summary}` },
      notes: notes.filter(note => note !== there.summary),
    };
  }
  if (!health || !view)
    return {
      headline: { level: 'waiting', text: 'Waiting for an answer' },
      notes,
    };
  const isEmpty = view.inventory.size === 0;
  if (isEmpty && notes.length > 0) return { headline: STATES.unknown, notes };
  return {
    headline: {
      level: 'idle',
      text: isEmpty ? 'Nothing found' : 'Nothing here runs pods',
    },
    notes,
  };
}
