import type { Route } from '../api/Route';
import { ListOf, PageOf, PageQuery } from '../api/lists';
import { AtLeast, Fields, Optional, Text, text } from '../api/schema';
import {
  applicationCreatePermission,
  applicationDeletePermission,
  applicationReadPermission,
  applicationUpdatePermission,
} from '../permissions';
import { Manifest } from '../platform/schemas';
import {
  ApplicationOptions,
  ApplicationSummary,
  DeployableDetails,
  DeployablePreview,
  DeployableSummary,
} from './schemas';

/** `:kind` is Application, SKIPJob or Routing, or its plural, in any case. */
const ONE = '/clusters/:cluster/deployables/:namespace/:kind/:name';
const read = { method: 'get', permission: applicationReadPermission } as const;
const version = Text(
  'From the details. If the manifest has changed since, the reply is 409.',
);
const mutation = (actionType: string, fields?: string[]) => ({
  eventId: 'application-mutate',
  meta: { actionType },
  clusterKey: 'clusterName',
  fields,
  dryRun: { dryRun: true },
});

export const applicationRoutes = {
  listApplications: {
    ...read,
    path: '/clusters/:cluster/applications',
    summary: 'The Applications that the caller may see',
    reply: ListOf(ApplicationSummary),
  },
  listDeployables: {
    ...read,
    path: '/clusters/:cluster/deployables',
    summary: 'The Applications, SKIPJobs and Routings that the caller may see',
    query: PageQuery,
    reply: PageOf(DeployableSummary),
  },
  getDeployable: {
    ...read,
    path: ONE,
    summary: 'Its manifest, status and calls, and what the caller may do to it',
    reply: DeployableDetails,
  },
  getApplicationOptions: {
    ...read,
    path: '/clusters/:cluster/application-options',
    summary: 'What the form offers the caller',
    query: Fields({ kind: Optional(Text('Application by default.')) }),
    reply: ApplicationOptions,
  },
  listApplicationChoices: {
    ...read,
    path: '/clusters/:cluster/application-options/:namespace/:type',
    summary:
      'Up to 2,000 names of applications, callers, configmaps, persistentvolumeclaims or secrets that the caller may list',
    reply: ListOf(text),
  },
  createApplication: {
    method: 'post',
    path: '/clusters/:cluster/applications',
    summary: 'Creates an Application, a SKIPJob or a Routing, as the caller',
    permission: applicationCreatePermission,
    body: Manifest,
    reply: Manifest,
    creates: true,
    dryRun: { status: 201 },
    proposable: true,
    audit: mutation('create', ['kind', 'metadata.namespace', 'metadata.name']),
  },
  previewDeployable: {
    method: 'post',
    path: '/clusters/:cluster/deployables/preview',
    summary:
      'What a create, or with `version` an edit, would make, and whether that fits the quota',
    permission: applicationCreatePermission,
    instead: {
      permission: applicationUpdatePermission,
      when: body => body.version !== undefined,
    },
    body: AtLeast({
      manifest: Manifest,
      version: Optional(version),
      writesSecret: Optional(
        Text('A Secret that is written first, and so is not missing.'),
      ),
    }),
    reply: DeployablePreview,
    countsAs: 'previews',
    readOnly: true,
  },
  replaceDeployable: {
    method: 'put',
    path: ONE,
    summary: 'Replaces its spec, labels and annotations, as the caller',
    permission: applicationUpdatePermission,
    body: AtLeast({ manifest: Manifest, version }),
    reply: Manifest,
    dryRun: { status: 200 },
    proposable: true,
    audit: mutation('update'),
  },
  deleteDeployable: {
    method: 'delete',
    path: ONE,
    summary: 'Deletes it, as the caller',
    permission: applicationDeletePermission,
    query: Fields({ version }),
    proposable: true,
    audit: mutation('delete'),
  },
  runJob: {
    method: 'post',
    path: `${ONE}/runs`,
    summary:
      "Starts a run of a scheduled SKIPJob, as the caller, and gives the Job's name",
    permission: applicationUpdatePermission,
    reply: Fields({ name: text }),
    creates: true,
    audit: mutation('run'),
  },
} as const satisfies Record<string, Route>;
