import { formatPairs } from '@berth/health';
import { OWNER_ANNOTATION, PaasSpec } from '@berth/manifests';
import type { ProjectOptions } from '@berth/plugin-berth-common';
import type { Hints, Schema } from '../../editor';
import { CapabilitiesField } from './CapabilitiesField';
import { GroupsField, NamespacesField } from './accessFields';
import { OwnerField } from './OwnerField';
import { QuotaField } from './QuotaField';
import { SecretsField } from './SecretsField';

const TEXT = { type: 'string' };
const { quota: QUOTA, capabilities: CAPABILITIES } = (PaasSpec as Schema)
  .properties!;
const CAPABILITY = CAPABILITIES.additionalProperties as Schema;

const matching = (pattern?: string) =>
  pattern ? ` It must match ${pattern}.` : '';

/** The editor's schema and hints, from the cluster's PaasConfig. */
export function formOf(
  options: ProjectOptions,
  isNew: boolean,
  owner?: string,
): { schema: Schema; hints: Hints } {
  const { patterns, groups, maxQuota, capabilities } = options;
  const most = (key: string) =>
    maxQuota[key] ? ` At most ${maxQuota[key]}.` : '';
  const hints: Hints = {
    'metadata.name': {
      readOnly: !isNew,
      help: isNew
        ? `Lower-case letters, digits and hyphens.${matching(patterns.name)}`
        : '',
    },
    'metadata.annotations': {
      widget: OwnerField,
      order: 0,
      group: undefined,
      schema: {
        properties: { [OWNER_ANNOTATION]: TEXT },
        additionalProperties: true,
      },
    },
    [`metadata.annotations.${OWNER_ANNOTATION}`]: {
      label: 'Owner group',
      placeholder: owner && `Now: ${owner}`,
      help: 'Its members may request changes to the project.',
      ...(isNew && !options.isApprover
        ? { options: groups }
        : { suggestions: groups }),
    },
    'metadata.labels': { group: undefined, advanced: true },
    'spec.requestor': patterns.requestor
      ? {
          order: 1,
          help: `Who asks for the project.${matching(patterns.requestor)}`,
        }
      : { advanced: true },
    'spec.quota': {
      order: 2,
      widget: QuotaField,
      help: 'One budget, which the namespaces share.',
      schema: {
        properties: {
          'limits.cpu': QUOTA.additionalProperties as Schema,
          'limits.memory': QUOTA.additionalProperties as Schema,
        },
      },
    },
    'spec.quota.limits.cpu': {
      label: 'CPU',
      help: `In cores, such as 2 or 500m.${most('limits.cpu')}`,
    },
    'spec.quota.limits.memory': {
      label: 'Memory',
      help: `Such as 4Gi.${most('limits.memory')}`,
    },
    'spec.namespaces': {
      order: 3,
      widget: NamespacesField,
      help: `Each holds one environment. A group that is kept out of one still reaches the namespaces of capabilities, and nested ones.${matching(patterns.namespaceName)}`,
    },
    'spec.groups': {
      order: 4,
      label: 'Groups and roles',
      widget: GroupsField,
      help: `Who may work in the namespaces.${patterns.groupName ? ` A key must match ${patterns.groupName}.` : ''}`,
    },
    'spec.groups.*.query': { label: 'Group', help: '', suggestions: groups },
    'spec.capabilities': {
      order: 5,
      widget: CapabilitiesField,
      help: 'Services that the platform team offers.',
      schema: {
        properties: Object.fromEntries(
          capabilities.map(each => [each.name, schemaOf(each)]),
        ),
      },
    },
    'spec.secrets': {
      group: 'Repository keys',
      label: 'Keys',
      widget: SecretsField,
      help: 'SSH keys with which Argo CD reads private repositories. Each is sealed before it is stored, and cannot be shown again.',
    },
    'spec.managedByPaas': { advanced: true },
  };
  for (const { name, quota, fields, extraPermissions } of capabilities) {
    const at = `spec.capabilities.${name}`;
    Object.assign(hints, {
      [`${at}.custom_fields`]: { inline: true, hidden: fields.length === 0 },
      [`${at}.secrets`]: { hidden: true },
      [`${at}.quota`]: {
        group: `Quota of ${name}`,
        hidden: Object.keys(quota).length === 0,
        help: `The default is ${formatPairs(quota)}.`,
      },
      [`${at}.extra_permissions`]: {
        label: 'Extra permissions',
        widget: 'checkbox',
        hidden: extraPermissions.length === 0,
        help: `Gives it ${extraPermissions.join(', ')} in the whole cluster.`,
      },
    } satisfies Hints);
    for (const { name: field, pattern } of fields)
      hints[`${at}.custom_fields.${field}`] = {
        label: field,
        help: matching(pattern).trim(),
      };
  }
  return {
    schema: { required: ['spec'], properties: { spec: PaasSpec as Schema } },
    hints,
  };
}

/** Patterns are left to the server, since they are RE2's and not JavaScript's. */
function schemaOf({ fields }: ProjectOptions['capabilities'][number]): Schema {
  return {
    ...CAPABILITY,
    properties: {
      ...CAPABILITY.properties,
      custom_fields: {
        type: 'object',
        additionalProperties: false,
        required: fields
          .filter(({ required }) => required)
          .map(({ name }) => name),
        properties: Object.fromEntries(
          fields.map(field => [
            field.name,
            { ...TEXT, default: field.default || undefined },
          ]),
        ),
      },
    },
  };
}
