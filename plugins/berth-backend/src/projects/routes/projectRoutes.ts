import { NotAllowedError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import { APPLICATION, KINDS, ownerOf, PAAS, type Paas } from '@berth/manifests';
import {
  applicationReadPermission,
  projectCreatePermission,
  projectUpdatePermission,
  type Ability,
  type ProjectSummary,
} from '@berth/plugin-berth-common';
import { permitted, refused } from '../../platform/access/abilities';
import type {
  HealthOfProjects,
  InventorySource,
} from '../../platform/clusters/contributions';
import type { Syncs } from '../../platform/editing/Syncs';
import { stateOf } from '../../platform/status/stateOf';
import { capabilityApplications } from '../generator/capabilityApplications';
import { projectFacts } from '../projectHealth';
import type { Visitor } from './Visitor';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { RequestDesk } from '../requests/RequestDesk';
import { blockedBy } from '../requests/StoredRequest';
import { readPaasConfig } from '../rules/readPaasConfig';
import { checkAccess } from './checkAccess';
import { contentsOf } from './contentsOf';
import { inventoryOf } from './inventoryOf';
import { namespacesOwned } from './namespacesLost';
import { otherAppsOf } from './otherAppsOf';
import { projectDetails } from './projectDetails';
import { projectOptions } from './projectOptions';

/** The routes that read projects. */
export function projectRoutes(
  { delivery, environments, store, visitorOf }: RequestDesk,
  {
    healthOf,
    inventories,
    syncs,
  }: {
    healthOf: HealthOfProjects;
    inventories: InventorySource[];
    syncs: Syncs;
  },
) {
  const summariesOf = async (
    { caller, cluster }: Visitor,
    paases: Live<Paas>[],
  ): Promise<ProjectSummary[]> => {
    const namespaces = await cluster.cache.informer(KINDS.namespace).synced();
    const projects = paases.map(paas =>
      projectFacts(paas, cluster, namespaces),
    );
    const health = await healthOf(cluster, caller, projects);
    return paases.map((paas, at) => ({
      name: paas.metadata.name,
      owner: ownerOf(paas),
      namespaces: projects[at].namespaces,
      capabilities: Object.keys(paas.spec.capabilities ?? {}),
      state: stateOf(paas),
      team: projects[at].team,
      health: health[at],
    }));
  };

  return {
    async listProjects(visit) {
      const visitor = visitorOf(visit);
      const [[paases], sees] = await Promise.all([
        visitor.cluster.cache.synced(PAAS, KINDS.namespace),
        visitor.sight(),
      ]);
      const { items, total } = pageOf(paases.list().filter(sees), visit.query, {
        keyOf: paas => paas.metadata.name,
        textOf: paas =>
          `${paas.metadata.name} ${ownerOf(paas) ?? ''} ${Object.keys(paas.spec.capabilities ?? {}).join(' ')}`,
      });
      return { items: await summariesOf(visitor, items), total };
    },

    async getProject(visit) {
      const visitor = visitorOf(visit);
      const paas = await visitor.project(visit.params.name);
      await delivery.refresh(visit.cluster, paas.metadata.name);
      const open = await store.openFor(visit.cluster.name, paas.metadata.name);
      const ability = async (byRole: Ability) => {
        const may = await permitted(visit, projectUpdatePermission, byRole);
        if (!may.allowed || !open) return may;
        return refused(
          open.state === 'commit'
            ? blockedBy(open)
            : 'A request for this project is open; one goes at a time',
        );
      };
      const [summary] = await summariesOf(visitor, [paas]);
      return {
        ...(await projectDetails(visitor, paas, summary)),
        openRequest: open?.id,
        change: await ability(visitor.mayChange(paas)),
        changeOwner: visitor.isApprover
          ? await ability(visitor.mayChangeOwner(paas))
          : undefined,
      };
    },

    async getProjectContents(visit) {
      const paas = await visitorOf(visit).project(visit.params.name);
      const asked = new Set(visit.query.namespaces.split(','));
      const { client, cluster } = visit;
      const items = [];
      for (const { metadata } of await namespacesOwned(cluster.cache, paas))
        if (asked.has(metadata.name))
          items.push(await contentsOf(client, metadata.name));
      return { items };
    },

    async listCapabilityApplications(visit) {
      const paas = await visitorOf(visit).project(visit.params.name);
      return { items: await capabilityApplications(paas, visit, syncs) };
    },

    async checkProjectAccess(visit) {
      const visitor = visitorOf(visit);
      await visitor.project(visit.params.name);
      return checkAccess(visitor, visit.params.namespace);
    },

    async getProjectOptions(visit) {
      const visitor = visitorOf(visit);
      return {
        ...(await projectOptions(
          visitor,
          await readPaasConfig(visitor.cluster.cache),
        )),
        request: await permitted(
          visit,
          projectCreatePermission,
          visitor.mayRequest(),
        ),
      };
    },

    async getInventory(visit) {
      const { caller, cluster } = visit;
      await visit.require(applicationReadPermission);
      for (const kind of [PAAS, APPLICATION]) {
        if (!(await caller.may(cluster, { ...kind, verb: 'list' })))
          throw new NotAllowedError(
            `The inventory is for services, and for those who may list every ${kind.kind}`,
          );
      }
      return inventoryOf(
        cluster,
        environments,
        await otherAppsOf(visit, inventories),
      );
    },
  } satisfies Partial<Handlers>;
}
