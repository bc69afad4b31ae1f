import { describeFindings, renderPlan, type Paas } from '@berth/manifests';
import type {
  ProjectRequestInput,
  ProjectRequestPreview,
} from '@berth/plugin-berth-common';
import { QUOTA_NAME } from '../controller/kinds';
import type { Visitor } from '../routes/Visitor';
import { readPaasConfig } from '../rules/readPaasConfig';
import { planRequested } from './checkPaas';
import { propose, proposeUnseen } from './propose';
import type { RequestDesk } from './RequestDesk';
import { AWAY, forEachCluster } from './severalClusters';
import { blockedBy } from './StoredRequest';

/** What sending the input would do. `id` is that of the request that it would replace. */
export async function preview(
  visitor: Visitor,
  input: ProjectRequestInput,
  desk: RequestDesk,
  id?: string,
): Promise<ProjectRequestPreview> {
  const [own, ...others] = await forEachCluster(
    desk,
    visitor,
    input,
    async part => ({
      cluster: part.visitor.cluster.name,
      ...(part.isAway
        ? {
            findings: proposeUnseen(part.visitor, part.input).findings,
            waitsBecause: [AWAY],
            changes: [],
          }
        : await previewOnOne(part.visitor, part.input, desk, id)),
    }),
  );
  const { cluster: _cluster, ...shown } = own as ProjectRequestPreview & {
    cluster: string;
  };
  // What is wrong here is mostly wrong there too.
  for (const { cluster, findings, waitsBecause, changes } of own.findings
    .length > 0
    ? []
    : others) {
    const there = (text: string) => `On ${cluster}: ${text}`;
    shown.findings.push(
      ...findings.map(finding => ({
        field: '',
        message: there(describeFindings([finding])),
      })),
    );
    shown.waitsBecause.push(...waitsBecause.map(there));
    shown.changes.push(
      ...changes.map(change => ({ ...change, text: there(change.text) })),
    );
  }
  return shown;
}

async function previewOnOne(
  visitor: Visitor,
  input: ProjectRequestInput,
  { store, approval }: RequestDesk,
  id?: string,
): Promise<ProjectRequestPreview> {
  const { cluster } = visitor;
  const { proposal, findings, confirm } = await propose(visitor, input, store);
  const { after, project, removes, changes, warnings } = proposal;
  const open =
    findings.length === 0 && (await store.openFor(cluster.name, project));
  if (open && open.id !== id)
    findings.push({ field: 'metadata.name', message: blockedBy(open) });
  const config = await readPaasConfig(cluster.cache);
  const isValid = findings.length === 0;
  return {
    findings,
    warnings,
    changes: isValid ? changes : [],
    objects:
      after && isValid
        ? await objectsOf(after, { cluster, config, uid: proposal.projectUid })
        : [],
    removes,
    confirm,
    waitsBecause: isValid ? await approval.waitsBecause(proposal, visitor) : [],
  };
}

async function objectsOf(
  paas: Paas,
  options: Parameters<typeof planRequested>[1],
): Promise<ProjectRequestPreview['objects']> {
  const { plan } = await planRequested(paas, options);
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
