import {
  APPLICATION,
  ApplicationSpec,
  type Application,
} from '@berth/manifests';
import type { ApplicationOptions } from '@berth/plugin-berth-common';
import type { FormDefinition } from '../forms/ResourceForm';

export interface ApplicationValues {
  namespace?: string;
  name?: string;
  image?: string;
  port?: number;
}

/** The form for a new Application. Its spec fields come from the schema that makes the CRD. */
export function applicationForm({
  namespaces,
}: ApplicationOptions): FormDefinition<ApplicationValues> {
  const { image, port } = ApplicationSpec.properties;
  return {
    title: 'New application',
    initial: {
      namespace: namespaces.length === 1 ? namespaces[0] : undefined,
      port: 8080,
    },
    uiSchema: {},
    schema: () => ({
      type: 'object',
      required: ['namespace', 'name', 'image', 'port'],
      properties: {
        namespace: {
          type: 'string',
          title: 'Namespace',
          description: 'One of those that you may deploy to.',
          enum: namespaces,
        },
        name: {
          type: 'string',
          title: 'Name',
          description: 'Lower-case letters, digits and hyphens.',
        },
        image,
        port,
      },
    }),
    fields: () => ({
      'metadata.namespace': ['namespace'],
      'metadata.name': ['name'],
      'spec.image': ['image'],
      'spec.port': ['port'],
    }),
    manifest: (values): Application => ({
      ...APPLICATION,
      metadata: {
        name: values.name?.trim() ?? '',
        namespace: values.namespace,
      },
      spec: { image: values.image?.trim() ?? '', port: values.port ?? 0 },
    }),
  };
}
