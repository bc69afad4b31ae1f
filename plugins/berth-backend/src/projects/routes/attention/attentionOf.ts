import type { Live } from '@berth/kube';
import { PAAS_NS, type Paas, type PaasNs } from '@berth/manifests';
import type { ProjectDetails } from '@berth/plugin-berth-common';
import { conditionOf } from '../../../platform/status/conditions';
import { stateOf } from '../../../platform/status/stateOf';
import { doubtAboutOwner } from '../../requests/reviewGroups';
import type { Visitor } from '../Visitor';
import { broken, warning, type Note } from './Note';
import { fullQuotas } from './quotaNotes';
import { refusedPods } from './refusedPods';

type Facts = Pick<
  ProjectDetails,
  'state' | 'budgets' | 'workloads' | 'namespaces'
>;

/** What is wrong with a project, the worst first. Of the objects in it, only those that the visitor may list count. */
export async function attentionOf(
  paas: Paas,
  { state, budgets, workloads, namespaces }: Facts,
  visitor: Visitor,
): Promise<Note[]> {
  const doubt = await doubtAboutOwner(paas, visitor);
  const inHealth = (note: Note) => ({ ...note, inHealth: true });
  const notes = [
    ...ofProject(paas, state).map(inHealth),
    ...(doubt ? [warning('The owner may be mistyped', doubt)] : []),
    ...(await refusedPods(budgets, visitor)).map(inHealth),
    ...workloads.flatMap(ofWorkload).map(inHealth),
    ...(await ofNested(namespaces, visitor)).map(note =>
      note.level === 'broken' ? inHealth(note) : note,
    ),
    ...budgets.flatMap(fullQuotas),
  ];
  return ['broken', 'warning'].flatMap(level =>
    notes.filter(note => note.level === level),
  );
}

function ofProject({ status }: Paas, state: Facts['state']): Note[] {
  const notes: Note[] = [];
  if (state.phase === 'failed')
    notes.push(broken('The project cannot be applied', state.message));
  if (state.phase === 'paused')
    notes.push(warning('The project is paused', 'Changes are not applied.'));
  for (const { type, status: holds, message } of status?.conditions ?? []) {
    if (holds !== 'True') continue;
    if (type === 'OverQuota')
      notes.push(broken('More is used than the quota allows', message));
    if (type === 'NamespacesHeld')
      notes.push(warning('A namespace is held for deletion', message));
  }
  return notes;
}

function ofWorkload(workload: Facts['workloads'][number]): Note[] {
  const { kind, namespace, name, state, rollout } = workload;
  const title = `${kind} ${namespace}/${name}`;
  if (state.phase === 'failed')
    return [broken(`${title} failed`, state.message)];
  return rollout?.health === 'Degraded'
    ? [broken(`${title} is degraded`, rollout.message)]
    : [];
}

async function ofNested(
  namespaces: string[],
  { caller, cluster }: Visitor,
): Promise<Note[]> {
  const nested = await cluster.cache.informer(PAAS_NS).synced();
  const unready = namespaces
    .flatMap(namespace => nested.list({ namespace }))
    .filter(ofPaasNs);
  return (await caller.visibleAmong(cluster, unready)).map(each =>
    ofPaasNs(each)!,
  );
}

function ofPaasNs(nested: Live<PaasNs>): Note | undefined {
  const { metadata, status } = nested;
  const title = `PaasNS ${metadata.namespace}/${metadata.name} is not ready`;
  const { phase, message } = stateOf({ ...nested, spec: nested.spec });
  if (phase === 'failed') return broken(title, message);
  // One that no controller reports on is no news.
  const ready = conditionOf(status, 'Ready');
  return phase === 'pending' && ready?.status === 'Unknown'
    ? warning(title, ready.message)
    : undefined;
}
