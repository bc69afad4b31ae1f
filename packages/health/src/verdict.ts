import { isCustom } from './objects/custom';
import type { Workload } from './objects/Inventory';
import { routesWithGaps } from './objects/links';
import { isActive, isReady } from './objects/podState';
import { jobOutcome, replicasOf } from './objects/rollout';
import { selectionOf } from './objects/services';
import type { Item } from './objects/types';
import { isIssuing } from './rules/diagnoseCertificate';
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

const PAUSED: Verdict = {
  state: 'suspended',
  summary: 'Its rollout is paused',
};

const isPaused = (item: Item) =>
  item.type === 'deployments' && item.object.spec?.paused;

/**
 * Whether these objects, from `partsOf`, work, given the findings about them.
 * `undefined` if nothing among them runs pods or leads to any.
 */
export function verdictOn(
  parts: ReadonlySet<Item>,
  findings: Finding[],
  facts: Facts,
): Verdict | undefined {
  const broken = findings.find(({ level }) => level === 'broken');
  if (broken) return { state: 'degraded', summary: broken.title };
  const { inventory, sees } = facts;
  const items = [...parts];
  const signs = inventory.readEach(items, item => signsOf(item, facts));
  const odd = items.find(item => inventory.unreadable.has(item));
  if (odd)
    return {
      state: 'unknown',
      summary: `One of its ${odd.type === 'customresources' ? 'resources' : odd.type} has a shape that Berth does not expect`,
    };
  if (!sees('Pod'))
    return { state: 'unknown', summary: 'Its pods cannot be read' };

  const state = rollUp(signs.map(sign => sign.state));
  const workloads = items.filter(item => inventory.isWorkload(item));
  if (state === 'healthy' && workloads.length > 0 && workloads.every(isPaused))
    return PAUSED;
  const deciding = signs.filter(sign => sign.state === state);
  if (deciding.length === 0) return undefined;
  const { summary } = deciding.find(sign => sign.summary) ?? {};
  const isAboutPods = deciding.some(sign => !sign.summary);
  return {
    state,
    summary: isAboutPods || !summary ? tallyOfPods(items) : summary,
  };
}

export function tallyOfPods(items: Item[]): string {
  const pods = items.flatMap(item =>
    item.type === 'pods' && isActive(item.object) ? [item.object] : [],
  );
  return `${pods.filter(isReady).length} of ${counted(pods.length, 'pod')} ready`;
}

/** What one part shows. Without a summary, the count of ready pods says it. */
type Sign = Pick<Verdict, 'state'> & Partial<Verdict>;

function signsOf(item: Item, facts: Facts): Sign[] {
  const { inventory, sees } = facts;
  if (item.type === 'pods') return podSigns(item, facts);
  if (inventory.isWorkload(item)) return workloadSigns(item, facts);
  if (isCustom(item, 'Certificate') && isIssuing(item))
    return [
      { state: 'progressing', summary: 'Its certificate is being issued' },
    ];
  if (item.type === 'services') {
    const { pods, workloads } = selectionOf(item, inventory) ?? {};
    const isAlone = pods?.length === 0 && workloads?.length === 0;
    return isAlone && !item.object.metadata.ownerReferences?.length
      ? [{ state: 'progressing', summary: 'Its Service has no pods yet' }]
      : [];
  }
  if (!routesWithGaps(inventory).has(item)) return [];
  return sees('Service')
    ? [{ state: 'progressing', summary: 'Its route leads nowhere yet' }]
    : [{ state: 'unknown', summary: 'Its Services cannot be read' }];
}

function podSigns(item: Item<'pods'>, { inventory }: Facts): Sign[] {
  const { object } = item;
  if (isActive(object))
    return [{ state: isReady(object) ? 'healthy' : 'progressing' }];
  return object.status?.phase === 'Succeeded' && !inventory.ownerOf(item)
    ? [{ state: 'healthy', summary: 'Completed' }]
    : [];
}

function workloadSigns(item: Workload, { inventory, sees }: Facts): Sign[] {
  const sign = (state: HealthState, summary: string) => [{ state, summary }];
  if (item.type === 'cronjobs') {
    const { spec, status } = item.object;
    if (spec?.suspend) return sign('suspended', 'Its schedule is suspended');
    if (!sees('Job')) return sign('unknown', 'Its runs cannot be read');
    return status?.lastSuccessfulTime
      ? sign('healthy', 'Its last run succeeded')
      : sign('suspended', 'Waiting for its next run');
  }
  if (item.type === 'jobs') {
    const { spec, status } = item.object;
    const isRun = inventory.ownerOf(item)?.type === 'cronjobs';
    const outcome = jobOutcome(item);
    if (outcome)
      return isRun || outcome === 'Failed' ? [] : sign('healthy', 'Completed');
    if (spec?.suspend) return sign('suspended', 'Suspended');
    return status?.active
      ? sign('healthy', 'Running')
      : sign('progressing', 'Waiting for a pod');
  }

  const { metadata, status } = item.object;
  const { wanted, existing, ready, updated, rolling } = replicasOf(item);

  if ((status?.observedGeneration ?? 0) < (metadata.generation ?? 0))
    return sign('progressing', 'Its change is being taken up');
  if (wanted === 0)
    return sign(
      'suspended',
      item.type === 'daemonsets' ? 'It runs on no node' : 'Scaled to zero',
    );
  if (isPaused(item) && existing === 0) return [PAUSED];
  if (rolling && !isPaused(item))
    return sign('progressing', `Rolling out: ${updated} of ${wanted} updated`);
  // Without its ReplicaSets, a Deployment's pods and their faults cannot be found.
  if (ready < wanted)
    return item.type === 'deployments' &&
      !sees('ReplicaSet') &&
      inventory.podsOf(item).length === 0
      ? sign('unknown', 'Its ReplicaSets cannot be read')
      : sign('progressing', `${ready} of ${counted(wanted, 'pod')} ready`);
  return sign('healthy', `${ready} of ${counted(wanted, 'pod')} ready`);
}

/** For sorting: the worst first, and of one state, what has a problem. */
export function rankOf({
  state,
  problems,
}: {
  state: HealthState;
  problems: unknown[];
}): number {
  if (state === 'degraded') return 0;
  if (problems.length > 0) return 1;
  return { unknown: 2, progressing: 3, healthy: 4, suspended: 4 }[state];
}

/** The sorts of thing that a team deploys, as against operators, projects and plain workloads. */
export const DEPLOYED = [
  'Application',
  'Job',
  'Routing',
  'HelmApp',
  'HelmRelease',
  'OperatorApp',
] as const;
