import { controllerOf, type Live } from '@berth/kube';
import {
  admitPaas,
  checkProtection,
  checkSize,
  isProtected,
  KINDS,
  onlyRevokes,
  PAAS,
  PAAS_CONFIG,
  paasConfigDefinition,
  paasDefinition,
  paasNsDefinition,
  planPaas,
  PROTECTED_ANNOTATION,
  rulesFrom,
  surroundingsOf,
  validatePaasNs,
  webhookPath,
  type Paas,
  type PaasConfig,
  type PaasNs,
  type Rules,
} from '@berth/manifests';
import {
  validating,
  type AdmissionRequest,
  type Verdict,
} from '../../platform/admission/validating';
import type { WebhookServer } from '../../platform/admission/WebhookServer';
import type { Cluster } from '../../platform/clusters';
import { judgePaasConfig } from '../config/judgePaasConfig';
import { Keyring } from '../rules/Keyring';
import { choosePaasConfig } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';
import { needsNoCheck } from './needsNoCheck';

const ALLOWED = { findings: [] };

const refusal = (field: string, message: string): Verdict => ({
  findings: [{ field, message }],
});

export function addPaasWebhooks(server: WebhookServer, cluster: Cluster): void {
  server.handle(
    webhookPath('validate', paasDefinition),
    validating<Paas>(422, request => judgePaas(request, cluster)),
  );
  server.handle(
    webhookPath('validate', paasNsDefinition),
    validating<PaasNs>(403, request => judgePaasNs(request, cluster)),
  );
  server.handle(
    webhookPath('validate', paasConfigDefinition),
    validating<PaasConfig>(422, request => judgePaasConfig(request, cluster)),
  );
}

/** Asked of the API server, since one `kubectl apply` often brings the keys, the config and a Paas. */
async function readRules(
  cluster: Cluster,
  /** Without it, secrets are not tried. */
  project?: { paas: Paas; nested?: PaasNs[] },
): Promise<{ config: PaasConfig; rules: Rules }> {
  const config = choosePaasConfig(
    (await cluster.client.list(PAAS_CONFIG)).items,
  );
  const rules = rulesFrom(cluster.settings);
  if (!project) return { config, rules };
  const keyring = await Keyring.fetch(cluster.client, config);
  const { paas, nested = [] } = project;
  const { contents } = surroundingsOf(paas, await readTenancy(cluster.cache));
  await keyring.prepareProject(paas, [...contents.values(), nested].flat());
  return { config, rules: { ...rules, opens: keyring.opens } };
}

async function judgePaas(
  request: AdmissionRequest<Paas>,
  cluster: Cluster,
): Promise<Verdict> {
  if (request.operation === 'DELETE') {
    return isProtected(request.oldObject) &&
      !request.oldObject.metadata.deletionTimestamp
      ? refusal(
          `metadata.annotations.${PROTECTED_ANNOTATION}`,
          'protects it from deletion; remove the annotation first',
        )
      : ALLOWED;
  }
  if (needsNoCheck(request)) return ALLOWED;
  const { object: paas, oldObject } = request;
  // Taking access away must work while the keys are missing.
  const revokes = oldObject && onlyRevokes(oldObject, paas);
  const tooLarge = revokes ? [] : checkSize('spec', paas.spec);
  if (tooLarge.length > 0) return { findings: tooLarge };
  const { config, rules } = await readRules(
    cluster,
    revokes ? undefined : { paas },
  );
  const around = surroundingsOf(paas, await readTenancy(cluster.cache));
  return admitPaas(paas, { config, rules, around }, oldObject ?? undefined);
}

async function judgePaasNs(
  request: AdmissionRequest<PaasNs>,
  cluster: Cluster,
): Promise<Verdict> {
  if (request.operation !== 'DELETE' && needsNoCheck(request)) return ALLOWED;
  const nested =
    request.operation === 'DELETE' ? request.oldObject : request.object;
  const home = nested.metadata.namespace!;
  const namespace = await cluster.client.get({
    ...KINDS.namespace,
    name: home,
  });
  const paas = await controllingPaas(namespace, cluster);
  if (
    request.operation === 'DELETE' &&
    (!paas || !isProtected(paas) || namespace.metadata.deletionTimestamp)
  )
    return ALLOWED;
  if (!paas)
    return refusal(
      'metadata.namespace',
      `${home} belongs to no Paas; create the PaasNS in a namespace that does`,
    );

  const { config, rules } = await readRules(cluster, {
    paas,
    nested: [nested],
  });
  if (request.operation === 'UPDATE')
    return {
      findings: validatePaasNs(nested, { paas, config, rules, isNew: false }),
    };
  cluster.cache.record(namespace);
  const around = surroundingsOf(paas, await readTenancy(cluster.cache));
  const candidate =
    request.operation === 'CREATE'
      ? {
          ...nested,
          metadata: { ...nested.metadata, creationTimestamp: undefined },
        }
      : nested;
  const siblings = (around.contents.get(home) ?? []).filter(
    ({ metadata }) => metadata.name !== nested.metadata.name,
  );
  const contents = new Map(around.contents).set(home, [...siblings, candidate]);
  const own = planPaas(paas, {
    config,
    rules,
    around: { ...around, contents },
  }).nestings.find(({ source }) => source === candidate);
  if (request.operation === 'DELETE')
    return {
      findings: checkProtection(paas, own?.namespace ? [own.namespace] : []),
    };
  return {
    findings:
      own?.findings ??
      validatePaasNs(nested, { paas, config, rules, isNew: true }),
  };
}

async function controllingPaas(
  namespace: Live,
  { client }: Cluster,
): Promise<Live<Paas> | undefined> {
  const owner = controllerOf(namespace);
  if (
    owner?.kind !== PAAS.kind ||
    !namespace.metadata.name.startsWith(`${owner.name}-`)
  )
    return undefined;
  const paas = await client.find({ ...PAAS, name: owner.name });
  return paas?.metadata.uid === owner.uid ? paas : undefined;
}
