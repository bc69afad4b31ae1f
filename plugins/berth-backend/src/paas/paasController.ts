import {
  keyOf,
  TerminalError,
  type ControllerDefinition,
  type Live,
  type WatchCache,
} from '@berth/kube';
import {
  describeFindings,
  PAAS,
  PAAS_CONFIG,
  PAAS_LABEL,
  renderPaas,
  validatePaas,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import { readPaasConfig } from '../readPaasConfig';
import { conditionsOf } from './conditions';

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };
const PAAS_NS = { ...PAAS, kind: 'PaasNS' };

export const paasController: ControllerDefinition<Paas, PaasConfig> = {
  name: 'paas-controller',
  kind: PAAS,
  finalizer: 'paas.cpet.belastingdienst.nl/finalizer',
  owns: [
    NAMESPACE,
    { apiVersion: 'v1', kind: 'ResourceQuota' },
    { apiVersion: 'v1', kind: 'LimitRange' },
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding' },
  ],
  watches: [{ scope: PAAS_CONFIG }, { scope: PAAS_NS }],
  identityLabels: paas => ({ [PAAS_LABEL]: paas.metadata.name }),
  ownerKey: labels => labels[PAAS_LABEL],

  async observe(paas, cache) {
    const config = await readPaasConfig(cache);
    const findings = validatePaas(paas, config);
    if (findings.length > 0)
      throw new TerminalError(describeFindings(findings), 'InvalidPaas');
    await refuseNested(paas, cache);
    return config;
  },
  render: renderPaas,
  status: (_paas, outcome) => ({ conditions: conditionsOf('Ready', outcome) }),
};

/** The namespace of a PaasNS is owned by the Paas and not rendered, so going on would delete it. */
async function refuseNested(
  paas: Live<Paas>,
  cache: WatchCache,
): Promise<void> {
  const [namespaces, nested] = await Promise.all(
    [NAMESPACE, PAAS_NS].map(kind => cache.informer(kind).synced()),
  );
  const [found] = namespaces
    .list({ ownerUid: paas.metadata.uid })
    .flatMap(({ metadata }) => nested.list({ namespace: metadata.name }));
  if (found) {
    throw new TerminalError(
      `PaasNS ${keyOf(found.metadata)} is not supported by this version of Berth; move it to spec.namespaces`,
      'InvalidPaas',
    );
  }
}
