import { PAAS, type Paas } from '@berth/manifests';
import type { ProjectOptions } from '@berth/plugin-berth-common';
import type { RJSFSchema } from '@rjsf/utils';
import type { FormDefinition } from '../forms/ResourceForm';

export interface ProjectValues {
  name?: string;
  namespaces?: string;
  group?: string;
  cpu?: string;
  memory?: string;
  capabilities?: string[];
  /** Custom fields, by capability. */
  fields?: Record<string, Record<string, string | undefined> | undefined>;
}

type Capability = ProjectOptions['capabilities'][number];

const text = (title: string, description?: string): RJSFSchema => ({
  type: 'string',
  title,
  description,
});

/** The form for a new Paas, as the cluster's PaasConfig shapes it. */
export function projectForm(
  options: ProjectOptions,
): FormDefinition<ProjectValues> {
  const chosen = (values: ProjectValues) =>
    options.capabilities.filter(({ name }) =>
      values.capabilities?.includes(name),
    );
  return {
    title: 'New project',
    initial: {
      namespaces: 'dev',
      group: options.groups[0],
      cpu: '2',
      memory: '4Gi',
    },
    uiSchema: {
      capabilities: { 'ui:widget': 'checkboxes' },
      fields: { 'ui:label': false },
    },

    schema: values => ({
      type: 'object',
      required: ['name', 'namespaces', 'group', 'cpu', 'memory'],
      properties: {
        name: text('Name', 'Lower-case letters, digits and hyphens.'),
        namespaces: text(
          'Namespaces',
          `Separated by commas. "dev" becomes ${values.name?.trim() || '<name>'}-dev.`,
        ),
        group: text('Group', 'The team that may deploy to the project.'),
        cpu: text(
          'CPU',
          'Cores for all namespaces together, such as 2 or 500m.',
        ),
        memory: text('Memory', 'For all namespaces together, such as 4Gi.'),
        ...(options.capabilities.length > 0 && {
          capabilities: {
            type: 'array',
            title: 'Capabilities',
            uniqueItems: true,
            items: {
              type: 'string',
              enum: options.capabilities.map(({ name }) => name),
            },
          },
          fields: {
            type: 'object',
            properties: Object.fromEntries(
              chosen(values)
                .filter(({ fields }) => fields.length > 0)
                .map(capability => [capability.name, fieldsSchema(capability)]),
            ),
          },
        }),
      },
    }),

    fields: values => ({
      'metadata.name': ['name'],
      'spec.namespaces': ['namespaces'],
      'spec.groups': ['group'],
      'spec.quota.limits.cpu': ['cpu'],
      'spec.quota.limits.memory': ['memory'],
      ...Object.fromEntries(
        chosen(values).flatMap(({ name, fields }) =>
          fields.map(field => [
            `spec.capabilities.${name}.custom_fields.${field.name}`,
            ['fields', name, field.name],
          ]),
        ),
      ),
    }),

    manifest(values): Paas {
      const [name, group, cpu, memory] = [
        values.name,
        values.group,
        values.cpu,
        values.memory,
      ].map(value => value?.trim() ?? '');
      const namespaces = (values.namespaces ?? '')
        .split(/[\s,;]+/)
        .filter(Boolean);
      return {
        ...PAAS,
        metadata: { name },
        spec: {
          quota: { 'limits.cpu': cpu, 'limits.memory': memory },
          namespaces: Object.fromEntries(namespaces.map(key => [key, {}])),
          groups: { [group]: { query: group } },
          capabilities: Object.fromEntries(
            chosen(values).map(capability => [
              capability.name,
              { custom_fields: customFields(capability, values) },
            ]),
          ),
        },
      };
    },
  };
}

function fieldsSchema({ name, fields }: Capability): RJSFSchema {
  return {
    type: 'object',
    title: name,
    required: fields.filter(field => field.required).map(field => field.name),
    properties: Object.fromEntries(
      fields.map(field => [
        field.name,
        text(
          field.name,
          field.default && `Left empty, it is ${field.default}.`,
        ),
      ]),
    ),
  };
}

/** An empty field is left out, so that the PaasConfig's default applies. */
function customFields(
  { name, fields }: Capability,
  values: ProjectValues,
): Record<string, string> {
  const typed = fields.map(field => [
    field.name,
    values.fields?.[name]?.[field.name]?.trim(),
  ]);
  return Object.fromEntries(typed.filter(([, value]) => value));
}
