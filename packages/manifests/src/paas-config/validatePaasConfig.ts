import type { Finding } from '../Manifest';
import { checkName, isLabelKey } from '../names';
import { notSupported } from '../notSupported';
import { checkPatternSyntax } from './patterns';
import type { CapabilityConfig, PaasConfig } from './schema';

export function validatePaasConfig({ spec }: PaasConfig): Finding[] {
  const findings: Finding[] = [];
  if (spec.quota_label && !isLabelKey(spec.quota_label)) {
    findings.push({
      field: 'spec.quota_label',
      message: 'is not a valid label key',
    });
  }
  for (const [kind, patterns] of Object.entries(spec.validations ?? {})) {
    for (const [name, pattern] of Object.entries(patterns)) {
      findings.push(
        ...checkPatternSyntax(`spec.validations.${kind}.${name}`, pattern),
      );
    }
  }
  for (const [name, templates] of Object.entries(spec.templating ?? {})) {
    findings.push(...notSupported(`spec.templating.${name}`, templates));
  }
  for (const [name, capability] of Object.entries(spec.capabilities ?? {})) {
    findings.push(
      ...checkCapability(`spec.capabilities.${name}`, name, capability),
    );
  }
  return findings;
}

function checkCapability(
  field: string,
  name: string,
  capability: CapabilityConfig,
): Finding[] {
  return [
    ...checkName(field, name),
    ...notSupported(
      `${field}.quotas.clusterwide`,
      capability.quotas.clusterwide,
    ),
    ...notSupported(
      `${field}.default_permissions`,
      capability.default_permissions,
    ),
    ...Object.entries(capability.custom_fields ?? {}).flatMap(
      ([key, custom]) => [
        ...checkPatternSyntax(
          `${field}.custom_fields.${key}.validation`,
          custom.validation,
        ),
        ...notSupported(
          `${field}.custom_fields.${key}.template`,
          custom.template,
        ),
      ],
    ),
  ];
}
