import type { Live } from '@berth/kube';
import {
  APPLICATION,
  isProtected,
  SKIP_JOB,
  type Deployable,
  type Paas,
} from '@berth/manifests';
import type {
  ProjectDetails,
  ProjectSummary,
} from '@berth/plugin-berth-common';
import { summaryWithoutHosts } from '../../platform/status/deployableSummary';
import { managerOf } from '../../platform/editing/gitOps';
import { ifConfigIsBroken, readPaasConfig } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';
import { attentionOf } from './attention/attentionOf';
import { budgetsOf } from './budgetsOf';
import { editablePaas } from './editablePaas';
import { membersOf } from './membersOf';
import { planStored } from './namespacesLost';
import type { Visitor } from './Visitor';

/** The project page, from the cache. */
export async function projectDetails(
  visitor: Visitor,
  paas: Live<Paas>,
  summary: ProjectSummary,
): Promise<Omit<ProjectDetails, 'change'>> {
  const { cache } = visitor.cluster;
  const config = await readPaasConfig(cache).catch(ifConfigIsBroken);
  const writable = await visitor.caller.namespacesWith(
    visitor.cluster,
    { ...APPLICATION, verb: 'create' },
    summary.namespaces,
  );
  const details = {
    mayDeploy: writable.size > 0,
    ...summary,
    ...(await workloadsIn(visitor, summary.namespaces)),
    manifest: editablePaas.manifestOf(paas),
    version: editablePaas.versionOf(paas),
    protected: isProtected(paas),
    managedBy: managerOf(paas),
    budgets: await budgetsOf(paas, visitor.cluster),
    members: config
      ? membersOf(
          paas,
          config,
          planStored(paas, config, await readTenancy(cache)).namespaces,
        )
      : [],
  };
  return {
    ...details,
    attention: await attentionOf(paas, details, visitor),
  };
}

async function workloadsIn(
  { caller, cluster }: Visitor,
  namespaces: string[],
): Promise<Pick<ProjectDetails, 'workloads' | 'hiddenNamespaces'>> {
  const workloads: ProjectDetails['workloads'] = [];
  const hidden = new Set<string>();
  for (const kind of [APPLICATION, SKIP_JOB]) {
    const informer = await cluster.cache.informer<Deployable>(kind).synced();
    if (informer.status().state === 'absent') continue;
    const allowed = await caller.namespacesWith(
      cluster,
      { ...kind, verb: 'list' },
      namespaces,
    );
    for (const namespace of namespaces) {
      if (!allowed.has(namespace)) {
        hidden.add(namespace);
        continue;
      }
      const found = informer.list({ namespace }).map(summaryWithoutHosts);
      workloads.push(...found.sort((a, b) => (a.name < b.name ? -1 : 1)));
    }
  }
  return { workloads, hiddenNamespaces: [...hidden] };
}
