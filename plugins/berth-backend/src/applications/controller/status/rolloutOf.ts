import {
  diagnose,
  Inventory,
  isActive,
  uidOf,
  verdictOn,
  type Item,
  type Pod,
} from '@berth/health';
import type { Live } from '@berth/kube';
import type { Rollout } from '@berth/manifests';

// No message holds a count, so that status is written when the health changes and not for each pod.
export const ROLLING: Rollout = {
  health: 'Progressing',
  message: 'Waiting for the pods to be up to date and ready',
};

const SETTLED: Record<string, Rollout | undefined> = {
  healthy: { health: 'Healthy', message: 'All pods are up to date and ready' },
  suspended: { health: 'Suspended', message: 'It is scaled to no pods' },
};

/** What the rules of health make of a Deployment or a StatefulSet and its pods, without their events. */
export function rolloutOf(live: Live | undefined, pods: Live[]): Rollout {
  const { observedGeneration } = (live?.status ?? {}) as {
    observedGeneration?: number;
  };
  if (!live || observedGeneration !== live.metadata.generation) return ROLLING;
  const workload = { type: `${live.kind.toLowerCase()}s`, object: live };
  const { state = '', summary = '' } = judge(pods, workload as Item) ?? {};
  return state === 'degraded'
    ? { health: 'Degraded', message: summary }
    : (SETTLED[state] ?? ROLLING);
}

/** Equal for two versions of a pod that mean the same for the rollout. */
export function standingOf(pod: Live): string | undefined {
  const { state, summary } = judge([pod]) ?? {};
  return state === 'degraded' ? summary : state;
}

function judge(pods: Live[], ...workloads: Item[]) {
  const items = [
    ...workloads,
    ...(pods as Pod[])
      .filter(isActive)
      .map((object): Item => ({ type: 'pods', object })),
  ];
  const facts = {
    inventory: new Inventory(new Map(items.map(item => [uidOf(item), item]))),
    events: new Map(),
    sees: (kind: string) => kind === 'Pod',
    now: Date.now(),
  };
  // A cause may count restarts, so the title stands for it.
  const findings = diagnose(facts).map(({ title, log, ...finding }) => ({
    ...finding,
    title: log ? `${title}, in container ${log.container}` : title,
  }));
  return verdictOn(new Set(items), findings, facts);
}
