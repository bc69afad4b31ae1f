import { isActive, isReady } from './objects/podState';
import { rolloutState } from './objects/rollout';
import type { Item } from './objects/types';
import type { Facts, Finding } from './rules/Diagnosis';
import { counted } from './wording';

/** The worst first. */
const STATES = [
  'degraded',
  'unknown',
  'progressing',
  'healthy',
  'suspended',
] as const;

export type HealthState = (typeof STATES)[number];

export interface Verdict {
  state: HealthState;
  /** A few words to stand beside the state, such as `2 of 3 pods ready`. */
  summary: string;
}

/** The state of a whole. It is suspended only if all its parts are, and unknown if it has none. */
export function rollUp(states: HealthState[]): HealthState {
  return STATES.find(state => states.includes(state)) ?? 'unknown';
}

/**
 * Whether these objects, from `partsOf`, work, given the findings about them.
 * `undefined` if nothing among them runs pods or leads to any.
 */
export function verdictOn(
  parts: ReadonlySet<Item>,
  findings: Finding[],
  { inventory, sees }: Facts,
): Verdict | undefined {
  const broken = findings.find(({ level }) => level === 'broken');
  if (broken) return { state: 'degraded', summary: broken.title };
  if (!sees('Pod'))
    return { state: 'unknown', summary: 'Its pods cannot be read' };
  const pods = [...parts].flatMap(item =>
    item.type === 'pods' && isActive(item.object) ? [item.object] : [],
  );
  const workloads = inventory.workloads().filter(item => parts.has(item));
  if (pods.length + workloads.length === 0) return undefined;
  const ready = pods.filter(isReady).length;
  const summary = `${ready} of ${counted(pods.length, 'pod')} ready`;
  if (
    ready < pods.length ||
    workloads.some(item => rolloutState(item).level === 'waiting')
  )
    return { state: 'progressing', summary };
  return ready === 0
    ? { state: 'suspended', summary: 'No pods are running' }
    : { state: 'healthy', summary };
}
