import {
  admitPaas,
  PAAS,
  rulesFrom,
  surroundingsOf,
  type Finding,
  type Paas,
  type Rules,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { asWritten } from '../routes/namespacesLost';
import { readPaasConfig } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';

/** What the webhook would say of the Paas that a request writes, and the plan that the controller would then follow. */
export async function planRequested(
  paas: Paas,
  cluster: Cluster,
  /** Of the stored Paas. */
  uid?: string,
  opens?: Rules['opens'],
): Promise<ReturnType<typeof admitPaas>> {
  const { cache } = cluster;
  const config = await readPaasConfig(cache);
  const tenancy = await readTenancy(cache);
  const { name } = paas.metadata;
  const cached = await cache.find(PAAS, name);
  const stored = uid && cached?.metadata.uid === uid ? cached : undefined;
  const written = asWritten(paas, stored ?? { metadata: { name, uid } });
  const around = surroundingsOf(written, tenancy);
  const verdict = admitPaas(
    written,
    { config, rules: { ...rulesFrom(cluster.settings), opens }, around },
    stored && asWritten(stored, stored),
  );
  // The controller would take these in or delete them, and that is for an administrator to decide.
  const orphans = (uid ? [] : around.namespaces).map(({ metadata }) => ({
    field: 'metadata.name',
    message: `the namespace ${metadata.name} is left from an earlier project ${name}; choose another name`,
  }));
  return { ...verdict, findings: [...verdict.findings, ...orphans] };
}

/** The cluster may have no webhook, so this holds at the request and at the write. */
export async function checkPaas(
  ...asked: Parameters<typeof planRequested>
): Promise<Finding[]> {
  return (await planRequested(...asked)).findings.map(({ field, message }) => ({
    field,
    message,
  }));
}
