import type {
  DatabaseService,
  LoggerService,
  RootConfigService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import type { Kind } from '@berth/kube';
import { PageLinks } from '@berth/plugin-berth-common';
import type { ApprovedPullRequests } from '../platform/clusters/contributions';
import type { Settings } from '../platform/config/settings';
import { repositoriesIn } from '../platform/editing/destinationOf';
import { refOfChange } from '../platform/editing/Staging';
import { environmentsIn } from '../platform/environments';
import type { Visit } from '../platform/http/Visit';
import { openDatabase } from '../platform/openDatabase';
import { repeat } from '../platform/repeat';
import type { Workers } from '../platform/workers/Workers';
import { deliveryRoutes } from './deliveryRoutes';
import type { PromotionServices } from './environments/promote';
import { Follower } from './pull-requests/Follower';
import { proposeStaged } from './pull-requests/proposeStaged';
import { PullRequests } from './pull-requests/PullRequests';
import { presentPull } from './pull-requests/pullRoutes';
import { PullStore } from './pull-requests/PullStore';
import { Repositories } from './pull-requests/Repositories';
import { summaryOf } from './pull-requests/StoredPull';

interface Services extends Omit<
  PromotionServices,
  'deliveryOf' | 'environments' | 'git'
> {
  config: RootConfigService;
  database: DatabaseService;
  logger: LoggerService;
  scheduler: SchedulerService;
  settings: Settings;
  workers: Workers;
}

const POLL_SECONDS = 15;

/** Pull requests, environments and promotion. Without a place in Git, it opens no database and calls no forge. */
export async function setUpDelivery(given: Services) {
  const git = await startFollowing(given);
  const services = {
    ...given,
    git,
    environments: environmentsIn(given.settings),
    deliveryOf: (kind: Kind) =>
      given.deliveries.find(each => each.covers(kind))!,
  };

  const propose = async (visit: Visit) => {
    if (!git)
      throw new InputError(
        `Nothing has a place in Git; an administrator can set berth.clusters.${visit.cluster.name}.git`,
      );
    return presentPull(
      visit,
      await proposeStaged(visit, { ...services, ...git }),
      services,
    );
  };

  const approved: ApprovedPullRequests = {
    async open(cluster, { by, effects, isDue, ...change }) {
      const pull = await git!.pulls.open(cluster, {
        ...{ by, effects, isDue },
        about: refOfChange(change),
        aboutType: 'Project',
        changes: [change],
        inWorker: (task, input) =>
          given.workers.run(task, input, { tenant: by }),
      });
      return summaryOf(pull);
    },
    async find({ name }, id) {
      const pull = await git?.pulls.store.find(name, id);
      return pull && summaryOf(pull);
    },
    async close({ name }, id) {
      const pull = await git?.pulls.store.find(name, id);
      return pull && (await git!.pulls.close(pull))?.state;
    },
  };
  return { routes: deliveryRoutes(services), propose, approved };
}

async function startFollowing(services: Services) {
  const { clusters, config, scheduler, settings, workers, notePromotion } =
    services;
  const urls = clusters.all.flatMap(cluster =>
    repositoriesIn(cluster.settings),
  );
  if (urls.length === 0) return undefined;
  const repositories = new Repositories(urls, config, workers);
  const store = new PullStore(await openDatabase(services.database));
  const links = new PageLinks(settings.paths, config.getString('app.baseUrl'));
  const pulls = new PullRequests(store, repositories, { links, notePromotion });
  const follower = new Follower(pulls, services);
  const seconds = settings.pullRequests?.pollSeconds ?? POLL_SECONDS;
  await repeat(scheduler, 'follow-pull-requests', seconds, () =>
    follower.look(),
  );
  await repeat(scheduler, 'prune-pull-requests', 3_600, () => store.prune());
  return { pulls, follower };
}
