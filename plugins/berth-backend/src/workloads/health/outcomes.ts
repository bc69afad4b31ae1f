import { counted, rollUp, type Finding, type Item } from '@berth/health';
import { refOf, type KubeObject } from '@berth/kube';
import type {
  Health,
  HealthProblem,
  HealthState,
} from '@berth/plugin-berth-common';

export interface Outcome extends Health {
  addresses: string[];
}

const MAX_PODS = 10;
/** A roll-up names no more than these. The rest show once the worst are mended. */
const MAX_PROBLEMS = 200;

export function problemFrom(
  cluster: string,
  object: KubeObject,
  finding: Finding,
  pods: Item[] = [],
): HealthProblem {
  const { level, title, cause, nextStep, evidence, log, remedy } = finding;
  return {
    cluster,
    object: { ...refOf(object), uid: object.metadata.uid! },
    level,
    title,
    cause,
    nextStep,
    evidence,
    pods: pods.slice(0, MAX_PODS).map(pod => pod.object.metadata.name),
    podCount: pods.length,
    log,
    remedy,
    missing: finding.missing,
  };
}

export const plain = (state: HealthState, summary: string): Outcome => ({
  state,
  summary,
  problems: [],
  addresses: [],
});

/** The health of a whole. `undefined` if it has no parts. */
export function combine(parts: Outcome[]): Outcome | undefined {
  if (parts.length === 0) return undefined;
  const state = rollUp(parts.map(part => part.state));
  const deciding = parts.filter(part => part.state === state);
  const { broken = [], warning = [] } = Object.groupBy(
    new Set(parts.flatMap(({ problems }) => problems)),
    ({ level }) => level,
  );
  return {
    state,
    summary:
      deciding.length === 1 ? deciding[0].summary : summaryOf(deciding, parts),
    problems: [...broken, ...warning].slice(0, MAX_PROBLEMS),
    addresses: [...new Set(parts.flatMap(({ addresses }) => addresses))],
  };
}

function summaryOf(deciding: Outcome[], parts: Outcome[]): string {
  const [{ state, summary }] = deciding;
  if (state !== 'healthy' && deciding.every(part => part.summary === summary))
    return summary;
  if (deciding.length === parts.length)
    return `All ${counted(parts.length, 'part')} are ${state}`;
  const rest = state === 'healthy' ? ', and the rest suspended' : '';
  return `${deciding.length} of ${counted(parts.length, 'part')} are ${state}${rest}`;
}
