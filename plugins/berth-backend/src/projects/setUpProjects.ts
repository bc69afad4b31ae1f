import type {
  AuditorService,
  DatabaseService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { PAAS } from '@berth/manifests';
import { PageLinks } from '@berth/plugin-berth-common';
import type { WebhookServers } from '../platform/admission/WebhookServers';
import type {
  ApprovedPullRequests,
  HealthOfProjects,
  InventorySource,
  NeedsOf,
} from '../platform/clusters/contributions';
import type { Syncs } from '../platform/editing/Syncs';
import { environmentsIn } from '../platform/environments';
import type { ApprovalPolicy } from '../platform/extensions/approvalPolicy';
import type { Visit } from '../platform/http/Visit';
import { repeat } from '../platform/repeat';
import { addBudgetWebhook } from './budgets/budgetWebhook';
import { configRoutes } from './config/configRoutes';
import { addPaasControllers } from './controller/addPaasControllers';
import { addPaasWebhooks } from './controller/paasWebhooks';
import {
  serveGenerator,
  type GeneratorServices,
} from './generator/serveGenerator';
import { Approval } from './requests/Approval';
import { Delivery } from './requests/Delivery';
import { Notifier } from './requests/Notifier';
import type { RequestDesk } from './requests/RequestDesk';
import { requestRoutes } from './requests/requestRoutes';
import { Requests } from './requests/Requests';
import { RequestStore } from './requests/RequestStore';
import { projectRoutes } from './routes/projectRoutes';
import type { ProjectDirectory } from './ProjectDirectory';
import { Visitor } from './routes/Visitor';

const RESUME_SECONDS = 5;

interface Services extends GeneratorServices {
  approvalPolicy?: ApprovalPolicy;
  auditor: AuditorService;
  catalog: CatalogService;
  database: DatabaseService;
  inventories: InventorySource[];
  directory: ProjectDirectory;
  healthOf: HealthOfProjects;
  notifications: NotificationService;
  pullRequests: ApprovedPullRequests;
  scheduler: SchedulerService;
  syncs: Syncs;
  webhooks: WebhookServers;
}

const needs: NeedsOf = ({ settings }) =>
  settings.selfService
    ? [
        {
          ...PAAS,
          verbs: ['create', 'update', 'patch', 'delete'],
          by: 'approved requests',
        },
      ]
    : [];

/** Projects, their requests and the generator. Without self-service on any cluster, the database is not opened. */
export async function setUpProjects(services: Services) {
  const { auditor, catalog, clusters, logger, notifications } = services;
  for (const cluster of clusters.all) {
    const server = services.webhooks.of(cluster);
    if (server) addPaasWebhooks(server, cluster);
    if (server) addBudgetWebhook(server, cluster, logger);
    addPaasControllers(cluster);
  }

  const { settings } = services.directory;
  const visitorOf = (visit: Visit) =>
    new Visitor(visit, settings.get(visit.cluster)!, catalog);
  const store = new RequestStore(services.database);
  const notifier = new Notifier(
    notifications,
    logger,
    new PageLinks(services.settings.paths),
  );
  const delivery = new Delivery(
    store,
    notifier,
    auditor,
    services.pullRequests,
  );
  const approval = new Approval(store, logger, services.approvalPolicy);
  const desk: RequestDesk = {
    store,
    delivery,
    approval,
    visitorOf,
    environments: environmentsIn(services.settings),
    serves: name => [...settings.keys()].some(cluster => cluster.name === name),
  };
  const requests = new Requests(desk, notifier);
  if (settings.size > 0) await store.open();
  for (const [cluster, own] of settings)
    await repeat(
      services.scheduler,
      `resume-requests-${cluster.name}`,
      RESUME_SECONDS,
      async () => {
        await delivery.resume(cluster);
        await requests.catchUp(cluster, own);
      },
    );

  const routes = {
    ...configRoutes,
    ...projectRoutes(desk, services),
    ...requestRoutes(desk, requests),
    '/argocd': await serveGenerator(services),
  };
  return { routes, needs };
}
