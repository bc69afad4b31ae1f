import type { Finding } from '../Manifest';
import { checkName, entryOf, MAX_NAME_LENGTH } from '../names';
import { notSupported } from '../notSupported';
import { checkAgainstPattern } from '../paas-config/patterns';
import type { PaasConfig } from '../paas-config/schema';
import {
  checkQuantities,
  parseQuantity,
  type Quantity,
} from '../quantity/quantity';
import { unknownKey } from '../schema/checkShape';
import { namespacesOf } from './namespacesOf';
import type { Paas } from './schema';
import { subjectsOf } from './subjectsOf';

const RESERVED_NAMESPACE = /^(kube|openshift)-/;
const MAX_NAMESPACES = 200;

/** Every rule that a Paas of the right shape breaks. The controller and the form both ask this. */
export function validatePaas(paas: Paas, config: PaasConfig): Finding[] {
  const patterns = config.spec.validations?.paas ?? {};
  return [
    ...checkName('metadata.name', paas.metadata.name),
    ...checkAgainstPattern('metadata.name', paas.metadata.name, patterns.name),
    ...checkAgainstPattern(
      'spec.requestor',
      paas.spec.requestor ?? '',
      patterns.requestor,
    ),
    ...notSupported('spec.secrets', paas.spec.secrets),
    ...checkQuota('spec.quota', paas.spec.quota, config),
    ...checkCeiling(paas, config),
    ...checkNamespaces(paas, config),
    ...checkNamespaceNames(paas, config),
    ...checkGroups(paas, config),
    ...checkCapabilities(paas, config),
  ];
}

function checkQuota(
  field: string,
  quota: Record<string, Quantity> | undefined,
  config: PaasConfig,
): Finding[] {
  const allowed = config.spec.validations?.paas?.allowedQuotas;
  return [
    ...checkQuantities(field, quota),
    ...Object.keys(quota ?? {}).flatMap(key =>
      checkAgainstPattern(`${field}.${key}`, key, allowed),
    ),
  ];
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
  const findings = entries.flatMap(([key, { groups = [], secrets }]) => {
    const field = `spec.namespaces.${key}`;
    return [
      ...checkName(field, key),
      ...checkAgainstPattern(field, key, paas?.namespaceName || paasNs?.name),
      ...notSupported(`${field}.secrets`, secrets),
      ...checkKeys(`${field}.groups`, groups, spec.groups),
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

function checkNamespaceNames(paas: Paas, config: PaasConfig): Finding[] {
  const seen = new Set<string>();
  return namespacesOf(paas, config).flatMap(({ name, field }) => {
    const repeated = seen.has(name);
    seen.add(name);
    if (repeated)
      return [
        {
          field,
          message: `has the namespace ${name} to itself; rename the entry in spec.namespaces`,
        },
      ];
    if (name.length > MAX_NAME_LENGTH) {
      return [
        {
          field,
          message: `gives the namespace ${name}, which is over ${MAX_NAME_LENGTH} characters; shorten a name`,
        },
      ];
    }
    if (RESERVED_NAMESPACE.test(name)) {
      return [
        {
          field: 'metadata.name',
          message: `gives the namespace ${name}, which is reserved for the cluster; choose another name`,
        },
      ];
    }
    return [];
  });
}

function checkGroups(paas: Paas, config: PaasConfig): Finding[] {
  const { validations, rolemappings, feature_flags: flags } = config.spec;
  return Object.entries(paas.spec.groups ?? {}).flatMap(
    ([key, { roles = [], users = [] }]) => {
      const field = `spec.groups.${key}`;
      const findings = [
        ...checkAgainstPattern(field, key, validations?.paas?.groupName),
        ...checkKeys(`${field}.roles`, roles, rolemappings),
      ];
      if (users.length > 0 && flags?.group_user_management === 'block') {
        findings.push({
          field: `${field}.users`,
          message: 'is not allowed on this cluster; name a group with query',
        });
      }
      for (const { name } of subjectsOf(paas, key)) {
        if (name.startsWith('system:'))
          findings.push({
            field,
            message: `${name} is reserved for the cluster; name a team or a person`,
          });
      }
      return findings;
    },
  );
}

function checkCapabilities({ spec }: Paas, config: PaasConfig): Finding[] {
  return Object.entries(spec.capabilities ?? {}).flatMap(
    ([key, capability]) => {
      const field = `spec.capabilities.${key}`;
      const configured = entryOf(config.spec.capabilities, key);
      if (!configured)
        return [
          {
            field,
            message: unknownKey(
              key,
              Object.keys(config.spec.capabilities ?? {}),
            ),
          },
        ];

      const declared = configured.custom_fields ?? {};
      const given = capability.custom_fields ?? {};
      return [
        ...checkQuota(`${field}.quota`, capability.quota, config),
        ...notSupported(`${field}.secrets`, capability.secrets),
        ...notSupported(
          `${field}.extra_permissions`,
          capability.extra_permissions,
        ),
        ...Object.entries(given).flatMap(([name, value]) => {
          const path = `${field}.custom_fields.${name}`;
          const custom = entryOf(declared, name);
          return custom
            ? checkAgainstPattern(path, value, custom.validation)
            : [
                {
                  field: path,
                  message: unknownKey(name, Object.keys(declared)),
                },
              ];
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

function checkKeys(
  field: string,
  keys: string[],
  known: Record<string, unknown> = {},
): Finding[] {
  return keys
    .filter(key => !Object.hasOwn(known, key))
    .map(key => ({
      field,
      message: `${JSON.stringify(key)} ${unknownKey(key, Object.keys(known))}`,
    }));
}
