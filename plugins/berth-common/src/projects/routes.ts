import { Type } from '@sinclair/typebox';
import { ListOf, PageOf, PageQuery } from '../api/lists';
import type { Route } from '../api/Route';
import {
  anyMap,
  anything,
  AtLeast,
  Fields,
  flag,
  List,
  Optional,
  remark,
  text,
  Text,
  texts,
} from '../api/schema';
import {
  paasConfigReadPermission,
  paasConfigUpdatePermission,
  projectApprovePermission,
  projectCreatePermission,
  projectReadPermission,
  projectUpdatePermission,
} from '../permissions';
import { Manifest } from '../platform/schemas';
import { PaasConfigDetails, PaasConfigImpact } from './configSchemas';
import {
  ProjectRequest,
  ProjectRequestInput,
  ProjectRequestPreview,
  ProjectRequestSummary,
} from './requestSchemas';
import {
  AccessCheck,
  CapabilityApplication,
  ClusterInventory,
  NamespaceContents,
  ProjectDetails,
  ProjectOptions,
  ProjectSummary,
} from './schemas';

const PROJECT = '/clusters/:cluster/projects/:name';
const REQUESTS = '/clusters/:cluster/project-requests';
const CONFIG = '/clusters/:cluster/paas-config';

const read = { method: 'get', permission: projectReadPermission } as const;
const step = (actionType: string) => ({
  eventId: 'project-request',
  meta: { actionType },
  clusterKey: 'clusterName',
});
const send = {
  permission: projectCreatePermission,
  instead: {
    permission: projectUpdatePermission,
    when: ({ action }: { action?: unknown }) =>
      action === 'change' || action === 'delete',
  },
  body: ProjectRequestInput,
  bodyLimit: '256kb',
  reply: ProjectRequest,
  dryRun: { status: 200, reply: ProjectRequestPreview },
} as const;
const decide = {
  method: 'post',
  permission: projectApprovePermission,
  body: Fields({ revision: Type.Integer(), reason: Optional(remark) }),
  reply: ProjectRequest,
} as const;
const ConfigEdit = Fields({ manifest: Manifest, version: text });
const generator = {
  method: 'post',
  mountedAt: '/argocd',
  readOnly: true,
  // Go writes null for what is absent.
  body: AtLeast({
    applicationSetName: Optional(Type.String({ nullable: true })),
    input: Optional(
      AtLeast(
        {
          parameters: Optional(
            AtLeast({ capability: Optional(anything) }, { nullable: true }),
          ),
        },
        { nullable: true },
      ),
    ),
  }),
  reply: Fields({ output: Fields({ parameters: List(anyMap) }) }),
} as const;

export const projectRoutes = {
  listProjects: {
    ...read,
    path: '/clusters/:cluster/projects',
    summary: 'The projects that the caller may see, by name',
    query: PageQuery,
    reply: PageOf(ProjectSummary),
  },
  getProject: {
    ...read,
    path: PROJECT,
    summary: 'All that the project page shows',
    reply: ProjectDetails,
  },
  getProjectContents: {
    ...read,
    path: `${PROJECT}/contents`,
    summary: 'What would go with some of its namespaces, read as the caller',
    query: Fields({ namespaces: Text('Their names, as in a,b.') }),
    reply: ListOf(NamespaceContents),
  },
  checkProjectAccess: {
    ...read,
    path: `${PROJECT}/access/:namespace`,
    summary: 'What the cluster lets the caller do in a namespace',
    reply: AccessCheck,
  },
  listCapabilityApplications: {
    ...read,
    path: `${PROJECT}/argocd-applications`,
    summary:
      "The Argo CD Applications of the project's capabilities, where Berth may read them",
    reply: ListOf(CapabilityApplication),
  },
  getProjectOptions: {
    ...read,
    path: '/clusters/:cluster/project-options',
    summary: 'What the PaasConfig and the settings offer the caller',
    reply: ProjectOptions,
  },
  getInventory: {
    ...read,
    path: '/clusters/:cluster/inventory',
    summary:
      'Every project, Application, Helm app and operator app, for the catalog module',
    reply: ClusterInventory,
  },
  listProjectRequests: {
    ...read,
    path: REQUESTS,
    summary: 'The requests that concern the caller, the open ones first',
    query: Fields({
      ...PageQuery.properties,
      project: Optional(Text('The history of this project instead.')),
      open: Optional(flag),
      /** Only those that wait for the caller's decision or commit, the oldest first. */
      waiting: Optional(flag),
    }),
    reply: PageOf(ProjectRequestSummary),
  },
  getProjectRequest: {
    ...read,
    path: `${REQUESTS}/:id`,
    summary: 'One request, with what the caller may do to it',
    reply: ProjectRequest,
  },
  sendProjectRequest: {
    ...send,
    method: 'post',
    path: REQUESTS,
    summary: 'Asks for a project, a change or a deletion',
    creates: true,
    audit: step('send'),
  },
  resendProjectRequest: {
    ...send,
    method: 'put',
    path: `${REQUESTS}/:id`,
    summary: 'Sends it again, with new content',
    audit: step('resend'),
  },
  approveProjectRequest: {
    ...decide,
    path: `${REQUESTS}/:id/approve`,
    summary: 'Approves and applies it. Its `state` tells the outcome',
    audit: step('approve'),
  },
  declineProjectRequest: {
    ...decide,
    path: `${REQUESTS}/:id/decline`,
    summary: 'Declines it, with a reason',
    audit: step('decline'),
  },
  withdrawProjectRequest: {
    method: 'post',
    path: `${REQUESTS}/:id/withdraw`,
    summary:
      'Withdraws it while it waits for an approver or for Git. It also needs the permission that sending it did',
    permission: projectReadPermission,
    reply: ProjectRequest,
    audit: step('withdraw'),
  },
  getPaasConfig: {
    method: 'get',
    path: CONFIG,
    summary:
      'The PaasConfig and how the projects fare under it, for those who may list both. A list has 500 items at most',
    permission: paasConfigReadPermission,
    reply: PaasConfigDetails,
  },
  previewPaasConfig: {
    method: 'post',
    path: `${CONFIG}/preview`,
    summary:
      'What saving a PaasConfig would do to the projects. It is refused where the save would be',
    permission: paasConfigUpdatePermission,
    body: ConfigEdit,
    reply: PaasConfigImpact,
    countsAs: 'previews',
    readOnly: true,
  },
  replacePaasConfig: {
    method: 'put',
    path: CONFIG,
    summary: 'Saves the PaasConfig, as the caller',
    permission: paasConfigUpdatePermission,
    body: ConfigEdit,
    reply: Fields({ version: text }),
    proposable: true,
    audit: { eventId: 'paasconfig-update', fields: ['manifest.metadata.name'] },
  },
  acknowledgeNamespaces: {
    method: 'post',
    path: `${CONFIG}/acknowledgements`,
    summary:
      'Has held namespaces deleted, with all that is in them. Those nested under one must be named with it',
    permission: paasConfigUpdatePermission,
    body: Fields({ namespaces: texts }),
    reply: Fields({ acknowledged: texts }),
    audit: { eventId: 'paasconfig-acknowledge', fields: ['namespaces'] },
  },
  withdrawAcknowledgement: {
    method: 'delete',
    path: `${CONFIG}/acknowledgements/:name`,
    summary: 'Keeps a held namespace whose deletion has not begun',
    permission: paasConfigUpdatePermission,
    reply: Fields({ acknowledged: texts }),
    audit: { eventId: 'paasconfig-withdraw-acknowledgement' },
  },
  generate: {
    ...generator,
    path: '/argocd/:cluster/api/v1/getparams.execute',
    summary:
      "The projects that want a capability, for Argo CD's plugin generator. It takes the generator's token, and refuses in plain text",
  },
  generateForDefaultCluster: {
    ...generator,
    path: '/argocd/api/v1/getparams.execute',
    summary: 'The same, for the default cluster',
  },
} as const satisfies Record<string, Route>;
