import { checkSize } from '../../core/checkSize';
import type { Finding } from '../../core/Manifest';
import { checkAgainstPattern } from '../paas-config/patterns';
import type { PaasConfig } from '../paas-config/schema';
import { checkNamespaceName } from '../paas/namespaceNames';
import type { Paas } from '../paas/schema';
import { checkSecrets } from '../paas/secrets';
import type { Rules } from '../paas/validatePaas';
import { checkKeys } from '../../core/schema/checkShape';
import type { PaasNs } from './schema';

/** The rules for a name hold only while the namespace `isNew`, since a name cannot be changed. */
export function validatePaasNs(
  { metadata: { name }, spec = {} }: PaasNs,
  {
    paas,
    config,
    rules,
    isNew,
  }: { paas: Paas; config: PaasConfig; rules: Rules; isNew: boolean },
): Finding[] {
  const tooLarge = checkSize('spec', spec);
  if (tooLarge.length > 0) return tooLarge;
  const findings = [
    ...checkKeys('spec.groups', spec.groups ?? [], paas.spec.groups),
    ...checkSecrets(
      paas.metadata.name,
      [['spec.secrets', spec.secrets]],
      rules,
    ),
  ];
  if (!isNew) return findings;
  const field = 'metadata.name';
  const { validations = {} } = config.spec;
  if (name.includes('.'))
    findings.push({
      field,
      message: "has a dot, which a namespace's name cannot; use a hyphen",
    });
  if (Object.keys(paas.spec.quota).length === 0)
    findings.push({
      field,
      message: `needs a quota, and that of Paas ${paas.metadata.name} is empty; set its spec.quota`,
    });
  return [
    ...findings,
    ...checkNamespaceName(
      `${paas.metadata.name}-${name}`,
      field,
      config,
      rules,
    ),
    ...checkAgainstPattern(
      field,
      name,
      validations.paasNs?.name || validations.paas?.namespaceName,
    ),
  ];
}
