import { checkSize } from '../../core/checkSize';
import { findingIf, thrownBy, type Finding } from '../../core/Manifest';
import { checkName, entryOf } from '../../core/names';
import { parseQuantity } from '../../core/quantity/quantity';
import { checkKeys, unknownKey } from '../../core/schema/checkShape';
import { checkAgainstPattern } from '../paas-config/patterns';
import type { PaasConfig } from '../paas-config/schema';
import { checkTemplatedLabels } from './labels';
import { checkNamespaceName, MAX_NAMESPACES } from './namespaceNames';
import { namespacesOf, poolName } from './namespacesOf';
import { checkQuota } from './quota';
import { readGroupQuery } from './readGroupQuery';
import type { Paas } from './schema';
import { checkSecrets } from './secrets';
import { SHARED_USER, subjectsOf } from './subjectsOf';
import { expandFor } from './templating';

/** What validation needs to know beyond the PaasConfig. */
export interface Rules {
  /** Namespaces that no Paas may have. A final `*` stands for any ending. */
  reservedNamespaces?: string[];
  /** For a Paas that is stored already: the renderer drops the users that the PaasConfig blocks, and takes a stray backslash as text. */
  isStored?: boolean;
  /** Whether the text was sealed for the Paas of this name. Without it, secrets are not tried. */
  opens?(paas: string, ciphertext: string): boolean;
}

/** Every rule that a Paas of the right shape breaks. The webhook, the controller and the form all ask this. */
export function validatePaas(
  paas: Paas,
  config: PaasConfig,
  rules: Rules = {},
): Finding[] {
  const tooLarge = checkSize('spec', paas.spec);
  if (tooLarge.length > 0) return tooLarge;
  const patterns = config.spec.validations?.paas ?? {};
  return [
    ...checkName('metadata.name', paas.metadata.name),
    ...checkAgainstPattern('metadata.name', paas.metadata.name, patterns.name),
    ...checkAgainstPattern(
      'spec.requestor',
      paas.spec.requestor ?? '',
      patterns.requestor,
    ),
    ...checkSecrets(paas.metadata.name, secretsByField(paas), rules),
    ...checkQuota('spec.quota', paas.spec.quota, config),
    ...checkCeiling(paas, config),
    ...checkNamespaces(paas, config),
    ...checkNamespaceNames(paas, config, rules),
    ...checkGroups(paas, config, rules),
    ...checkCapabilities(paas, config),
    ...checkFieldTemplates(paas, config),
    ...checkTemplatedLabels(paas, config),
  ];
}

function secretsByField({
  spec,
}: Paas): [string, Record<string, string> | undefined][] {
  return [
    ['spec.secrets', spec.secrets],
    ...(['namespaces', 'capabilities'] as const).flatMap(part =>
      Object.entries(spec[part] ?? {}).map(
        ([key, { secrets }]): [string, typeof secrets] => [
          `spec.${part}.${key}.secrets`,
          secrets,
        ],
      ),
    ),
  ];
}

/** A template that calls `fail` is a rule of the administrator's. */
function checkFieldTemplates(paas: Paas, config: PaasConfig): Finding[] {
  return Object.keys(paas.spec.capabilities ?? {}).flatMap(key => {
    const fields = entryOf(config.spec.capabilities, key)?.custom_fields ?? {};
    const generic = config.spec.templating?.genericCapabilityFields ?? {};
    const run = (field: string, name: string, template?: string) =>
      template
        ? thrownBy(() => expandFor(paas, config, { name, template }), field)
        : [];
    return [
      ...Object.entries(fields).flatMap(([name, { template }]) =>
        run(`spec.capabilities.${key}.custom_fields.${name}`, name, template),
      ),
      ...Object.entries(generic).flatMap(([name, template]) =>
        run(`spec.capabilities.${key}`, name, template),
      ),
    ];
  });
}

function checkCeiling({ spec }: Paas, config: PaasConfig): Finding[] {
  return Object.entries(spec.quota).flatMap(([key, asked]) => {
    const allowed = entryOf(
      config.spec.maxAllowedSubmittedQuota?.maxQuota,
      key,
    );
    if (
      allowed === undefined ||
      (parseQuantity(asked) ?? 0n) <= (parseQuantity(allowed) ?? 0n)
    )
      return [];
    const message = `${asked} is above the allowed ${allowed}; ask for less or have maxAllowedSubmittedQuota raised`;
    return [{ field: `spec.quota.${key}`, message }];
  });
}

function checkNamespaces({ spec }: Paas, config: PaasConfig): Finding[] {
  const entries = Object.entries(spec.namespaces ?? {});
  if (entries.length > MAX_NAMESPACES) {
    return [
      {
        field: 'spec.namespaces',
        message: `has ${entries.length} entries; a Paas may have ${MAX_NAMESPACES}`,
      },
    ];
  }
  const { paas, paasNs } = config.spec.validations ?? {};
  const findings = entries.flatMap(([key, { groups = [] }]) => {
    const field = `spec.namespaces.${key}`;
    return [
      ...checkName(field, key),
      ...checkAgainstPattern(field, key, paas?.namespaceName || paasNs?.name),
      ...checkKeys(`${field}.groups`, groups, spec.groups),
      ...findingIf(
        entryOf(spec.capabilities, key),
        field,
        'is also the name of a capability; rename the namespace',
      ),
    ];
  });
  if (entries.length > 0 && Object.keys(spec.quota).length === 0) {
    findings.push({
      field: 'spec.quota',
      message:
        'is empty; namespaces need a quota, such as limits.cpu and limits.memory',
    });
  }
  return findings;
}

function checkNamespaceNames(
  paas: Paas,
  config: PaasConfig,
  rules: Rules,
): Finding[] {
  const pools = Object.entries(config.spec.capabilities ?? {})
    .filter(([, { quotas }]) => quotas.clusterwide)
    .map(([key]) => poolName(key));
  return [
    ...namespacesOf(paas, config).flatMap(({ name, field }) =>
      checkNamespaceName(name, field, config, rules),
    ),
    ...findingIf(
      pools.includes(paas.metadata.name),
      'metadata.name',
      'is the name of a shared quota; choose another name',
    ),
  ];
}

function checkGroups(paas: Paas, config: PaasConfig, rules: Rules): Finding[] {
  const { validations, rolemappings, feature_flags: flags } = config.spec;
  return Object.entries(paas.spec.groups ?? {}).flatMap(
    ([key, { query = '', roles = [], users = [] }]) => {
      const field = `spec.groups.${key}`;
      const findings = [
        ...checkAgainstPattern(field, key, validations?.paas?.groupName),
        ...checkKeys(`${field}.roles`, roles, rolemappings),
      ];
      if (
        users.length > 0 &&
        flags?.group_user_management === 'block' &&
        !rules.isStored
      ) {
        findings.push({
          field: `${field}.users`,
          message: 'is not allowed on this cluster; name a group with query',
        });
      }
      const { fault } = readGroupQuery(query);
      if (fault && !rules.isStored)
        findings.push({ field: `${field}.query`, message: fault });
      for (const { name } of subjectsOf(paas, key)) {
        if (!name.trim())
          findings.push({
            field,
            message: 'has a blank name; name a team or a person',
          });
        if (name.trim().startsWith('system:') || name === SHARED_USER)
          findings.push({
            field,
            message: `${name} is reserved for the cluster; name a team or a person`,
          });
      }
      return findings;
    },
  );
}

function unknownAt(field: string, key: string, known: object): Finding {
  return { field, message: unknownKey(key, Object.keys(known)) };
}

function checkCapabilities({ spec }: Paas, config: PaasConfig): Finding[] {
  const offered = config.spec.capabilities ?? {};
  return Object.entries(spec.capabilities ?? {}).flatMap(
    ([key, capability]) => {
      const field = `spec.capabilities.${key}`;
      const configured = entryOf(offered, key);
      if (!configured) return [unknownAt(field, key, offered)];
      const declared = configured.custom_fields ?? {};
      const given = capability.custom_fields ?? {};
      return [
        ...checkQuota(`${field}.quota`, capability.quota, config),
        ...Object.entries(given).flatMap(([name, value]) => {
          const path = `${field}.custom_fields.${name}`;
          const custom = entryOf(declared, name);
          return custom
            ? checkAgainstPattern(path, value, custom.validation)
            : unknownAt(path, name, declared);
        }),
        ...Object.keys(declared)
          .filter(
            name =>
              declared[name].required && entryOf(given, name) === undefined,
          )
          .map(name => ({
            field: `${field}.custom_fields.${name}`,
            message: 'is required',
          })),
      ];
    },
  );
}
