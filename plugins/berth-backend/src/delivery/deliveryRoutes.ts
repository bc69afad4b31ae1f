import { NotAllowedError } from '@backstage/errors';
import { APPLICATION, KINDS } from '@berth/manifests';
import type { VisibleProjects } from '../platform/clusters/contributions';
import { destinationOf, shownPartOf } from '../platform/editing/destinationOf';
import type { Handlers } from '../platform/http/createRouter';
import { promote, type PromotionServices } from './environments/promote';
import { readStages } from './environments/readStages';
import { rowsOf } from './environments/rowsOf';
import { pullRoutes } from './pull-requests/pullRoutes';

const READING = [KINDS.pod, APPLICATION].map(kind => ({
  ...kind,
  verb: 'list',
}));

export function deliveryRoutes(services: PromotionServices) {
  const { clusters, deliveryOf, environments, healthIn, syncs } = services;
  return {
    ...pullRoutes(services),

    async getDestination({ caller, cluster, namespace }) {
      const git = destinationOf(cluster.settings, namespace);
      const maySee =
        git &&
        (!namespace ||
          (await caller.mayEach(cluster, READING, namespace)).includes(true));
      return maySee ? { git: shownPartOf(git) } : {};
    },

    async getSync({ caller, params, query, namespace }) {
      const cluster = await clusters.named(params.cluster, caller.credentials);
      // Without access reviews, Berth cannot tell whose object it is.
      if (!cluster.switchedOn) return {};
      const around = (await healthIn(cluster, caller, [namespace!])).get(
        namespace!,
      );
      if (!around && !cluster.own.outage)
        throw new NotAllowedError(`You may not read in ${namespace}`);
      const found = around?.running.find(
        ({ object }) =>
          object.kind === query.kind && object.metadata.name === query.name,
      );
      return { sync: found && (await syncs.of(cluster, found.object, caller)) };
    },

    async listEnvironments(visit) {
      const { project, team, name } = visit.query;
      const { namespace } = visit;
      const byKey = environments.flatMap(({ key }) =>
        namespace?.endsWith(`-${key}`)
          ? namespace.slice(0, -key.length - 1)
          : [],
      );
      const pick = (projects: VisibleProjects) =>
        project || namespace || !team
          ? (project ? [project] : byKey).flatMap(
              each => projects.named(each) ?? [],
            )
          : projects.ownedBy(team.toLowerCase());
      const { stages, unread } = await readStages(services, visit.caller, pick);
      const rows = await Promise.all(
        [...stages].map(entry => rowsOf(...entry, { visit, deliveryOf, name })),
      );
      return {
        environments: environments.map(each => each.name),
        rows: rows.flat(),
        unread,
      };
    },

    promote: visit => promote(visit, services),
  } satisfies Partial<Handlers>;
}
