import { describeFindings, renderPlan, type PaasPlan } from '@berth/manifests';
import type {
  ProjectRequestInput,
  ProjectRequestPreview,
} from '@berth/plugin-berth-common';
import { QUOTA_NAME } from '../controller/kinds';
import type { Visitor } from '../routes/Visitor';
import { planRequested } from './checkPaas';
import { propose } from './propose';
import type { RequestDesk } from './RequestDesk';
import { AWAY, forEachCluster, type RequestPart } from './severalClusters';
import { blockedBy } from './StoredRequest';

/** What sending the input would do. `id` is that of the request that it would replace. */
export async function preview(
  visitor: Visitor,
  input: ProjectRequestInput,
  desk: RequestDesk,
  id?: string,
): Promise<ProjectRequestPreview> {
  const [{ shown }, ...others] = await forEachCluster(
    desk,
    visitor,
    input,
    async part => ({
      cluster: part.visitor.cluster.name,
      shown: await previewOnOne(part, desk, id),
    }),
  );
  // What is wrong here is mostly wrong there too.
  if (shown.findings.length > 0) return shown;
  for (const { cluster, shown: other } of others) {
    const there = (text: string) => `On ${cluster}: ${text}`;
    shown.findings.push(
      ...other.findings.map(finding => ({
        field: '',
        message: there(describeFindings([finding])),
      })),
    );
    shown.waitsBecause.push(...other.waitsBecause.map(there));
    shown.changes.push(
      ...other.changes.map(change => ({ ...change, text: there(change.text) })),
    );
  }
  return shown;
}

async function previewOnOne(
  part: RequestPart,
  { store, approval }: RequestDesk,
  id?: string,
): Promise<ProjectRequestPreview> {
  const { cluster } = part.visitor;
  const { proposal, findings, confirm } = await propose(part, store);
  const { after, project, projectUid, removes, changes, warnings } = proposal;
  const found = {
    findings,
    warnings,
    changes: [],
    objects: [],
    removes,
    confirm,
  };
  if (part.isAway) return { ...found, waitsBecause: [AWAY] };
  const open =
    findings.length === 0 && (await store.openFor(cluster.name, project));
  if (open && open.id !== id)
    findings.push({ field: 'metadata.name', message: blockedBy(open) });
  if (findings.length > 0) return { ...found, waitsBecause: [] };
  return {
    ...found,
    changes,
    objects: after
      ? objectsOf((await planRequested(after, cluster, projectUid)).plan)
      : [],
    waitsBecause: await approval.waitsBecause(proposal, part.visitor),
  };
}

function objectsOf(plan: PaasPlan): ProjectRequestPreview['objects'] {
  const rendered = renderPlan(plan, {
    unseal: url => ({ name: `for ${url}`, plaintext: '' }),
  }).objects.map(({ kind, metadata: { name, namespace } }) => ({
    kind,
    name,
    namespace,
  }));
  const quotas = rendered
    .filter(
      ({ kind }) => kind === 'Namespace' && !plan.around.serves.clusterQuotas,
    )
    .map(({ name }) => ({
      kind: 'ResourceQuota',
      name: QUOTA_NAME,
      namespace: name,
    }));
  return [...rendered, ...quotas];
}
