import type { LoggerService } from '@backstage/backend-plugin-api';
import { LabelSelector } from '@berth/kube';
import { APP_NAME_LABEL } from '@berth/manifests';
import { addGuardrailsWebhook } from '../platform/admission/guardrails';
import type { WebhookServers } from '../platform/admission/WebhookServers';
import type { Cluster, Clusters } from '../platform/clusters';
import type { TabContribution } from '../platform/clusters/contributions';
import { configRoutes } from './config/configRoutes';
import { restartTask } from './config/restartTask';
import { applicationController } from './controller/applicationController';
import { baselineTask } from './controller/baselineTask';
import { orphanedCertificatesTask } from './controller/hosts/orphanedCertificatesTask';
import { sharedHostsTask } from './controller/hosts/sharedHosts';
import { routingController } from './controller/routingController';
import { addSchemaWebhooks } from './controller/schemaWebhooks';
import { skipJobController } from './controller/skipJobController';
import { optionRoutes } from './routes/optionRoutes';
import { readRoutes } from './routes/readRoutes';
import { writeRoutes } from './routes/writeRoutes';

const tab: TabContribution = {
  // An Application belongs to the component whose id is its name, with no label to add.
  selectorFor: (cluster, id) =>
    cluster.switchedOn
      ? LabelSelector.fromLabels({ [APP_NAME_LABEL]: id })
      : undefined,
};

/** Applications, jobs and Routings. The routes work with Skiperator's controller too. */
export function setUpApplications({
  clusters,
  logger,
  webhooks,
}: {
  clusters: Clusters;
  logger: LoggerService;
  webhooks: WebhookServers;
}) {
  for (const cluster of clusters.all) {
    const server = webhooks.of(cluster);
    if (server) addSchemaWebhooks(server);
    if (server) addGuardrailsWebhook(server, cluster);
    addControllers(cluster, logger);
  }
  const routes = {
    ...readRoutes,
    ...optionRoutes,
    ...writeRoutes,
    ...configRoutes,
  };
  return { routes, tab };
}

function addControllers(cluster: Cluster, logger: LoggerService): void {
  const { controllers, client } = cluster;
  const settings = cluster.settings.applications;
  const brakes = cluster.brakesOf('applications');
  if (brakes) {
    controllers.add(applicationController({ settings, client }), brakes);
    controllers.add(skipJobController({ settings, client }), brakes);
    controllers.add(routingController({ settings, client }), brakes);
    controllers.addTask(sharedHostsTask(settings), brakes);
    controllers.addTask(orphanedCertificatesTask, brakes);
    controllers.addTask(restartTask, brakes);
  }
  const baseline = cluster.settings.controllers?.baseline
    ? cluster.brakesOf('baseline')
    : brakes;
  if (baseline) {
    const ownNamespace = controllers.lease.namespace;
    controllers.addTask(
      baselineTask({ settings, ownNamespace, logger }),
      baseline,
    );
  }
}
