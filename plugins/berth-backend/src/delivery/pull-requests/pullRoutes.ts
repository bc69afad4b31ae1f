import { ConflictError, NotFoundError } from '@backstage/errors';
import { KINDS } from '@berth/manifests';
import type { PullRequest } from '@berth/plugin-berth-common';
import { abilityTo, insist, refused } from '../../platform/access/abilities';
import type {
  HealthIn,
  ProjectsIn,
} from '../../platform/clusters/contributions';
import type { Syncs } from '../../platform/editing/Syncs';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Visit } from '../../platform/http/Visit';
import type { Follower } from './Follower';
import type { DeliveryOf } from './proposeStaged';
import type { PullRequests } from './PullRequests';
import {
  namespaceOf,
  summaryOf,
  type PullHead,
  type StoredPull,
} from './StoredPull';

export interface PullServices {
  deliveryOf: DeliveryOf;
  healthIn: HealthIn;
  projectsIn: ProjectsIn;
  syncs: Syncs;
  /** Absent unless a cluster has a place in Git. */
  git?: { pulls: PullRequests; follower: Follower };
}

export function pullRoutes(services: PullServices) {
  const { git, projectsIn } = services;
  const find = async (visit: Visit) => {
    const pull = await git?.pulls.store.find(
      visit.cluster.name,
      visit.params.id,
    );
    if (
      !pull ||
      visit.caller.isNobodyIn(visit.cluster) ||
      !(await maySee(visit, pull))
    )
      throw new NotFoundError('There is no such pull request that you may see');
    return pull;
  };

  return {
    async listPullRequests(visit) {
      const { caller, cluster, namespace, query } = visit;
      if (!git) return { items: [], total: 0 };
      const { project, kind, name, pending } = query;
      const { store } = git.pulls;
      const asked = project
        ? ((await projectsIn(cluster, caller))?.named(project)?.namespaces ??
          [])
        : (namespace && [namespace]) ||
          (await store.namespacesIn(cluster.name));
      const readable = await caller.namespacesWith(
        cluster,
        { ...KINDS.pod, verb: 'list' },
        asked,
      );
      const heads = await store.list({
        cluster: cluster.name,
        namespaces: [...readable].map(String),
        states: pending ? ['opening', 'open', 'merged'] : undefined,
      });
      const isAsked = ({ object, objects }: PullHead) =>
        [object, ...objects].some(
          ref =>
            (kind ?? ref.kind) === ref.kind && (name ?? ref.name) === ref.name,
        );
      const visible: PullHead[] = [];
      for (const head of heads.filter(isAsked))
        if (await maySee(visit, head)) visible.push(head);
      const { items, total } = pageOf(visible, query, {
        keyOf: ({ createdAt }) => `${9e15 - Date.parse(createdAt)}`,
        textOf: ({ title, authors, state }) => `${title} ${authors} ${state}`,
      });
      return { items: items.map(summaryOf), total };
    },

    async getPullRequest(visit) {
      const pull = await find(visit);
      return presentPull(visit, await git!.follower.settle(pull), services);
    },

    async closePullRequest(visit) {
      const pull = await find(visit);
      insist(await mayClose(visit, pull, services));
      const closed = (await git!.pulls.close(pull)) ?? {
        ...pull,
        state: 'closed' as const,
      };
      if (closed.state !== 'closed')
        throw new ConflictError('It has been merged already');
      return presentPull(visit, closed, services);
    },
  } satisfies Partial<Handlers>;
}

export async function presentPull(
  visit: Visit,
  pull: StoredPull,
  services: PullServices,
): Promise<PullRequest> {
  const { caller, cluster } = visit;
  const { state, object, repository, commit, warnings } = pull;
  const { namespace } = object;
  const isOpen = state === 'open' || state === 'opening';
  const around =
    namespace && (state === 'merged' || state === 'synced')
      ? (await services.healthIn(cluster, caller, [namespace])).get(namespace)
      : undefined;
  const running = around?.running.find(
    ({ item }) =>
      item.object.kind === object.kind && item.object.name === object.name,
  );
  const syncOf = async () =>
    (running && (await services.syncs.of(cluster, running.object, caller))) ??
    services.syncs.ofMissing(cluster, pull.objects[0], repository, caller);
  return {
    ...summaryOf(pull),
    ...{ repository, commit, warnings },
    steps: pull.steps.map(
      ({ notes: _notes, ...step }) => step,
    ) as PullRequest['steps'],
    delay: isOpen ? services.git!.follower.delays.get(repository) : undefined,
    sync: state === 'merged' ? await syncOf() : undefined,
    health:
      state === 'synced' && running
        ? { state: running.item.state, summary: running.item.summary }
        : undefined,
    close: isOpen
      ? await mayClose(visit, pull, services)
      : refused('It is not open'),
  };
}

/** An earlier namespace of the same name may have been another team's. */
async function maySee(
  { caller, cluster }: Visit,
  pull: PullHead,
): Promise<boolean> {
  const namespace = namespaceOf(pull);
  const home = namespace
    ? await cluster.cache.find(KINDS.namespace, namespace)
    : undefined;
  if (
    Date.parse(home?.metadata.creationTimestamp ?? '') >
    Date.parse(pull.createdAt)
  )
    return false;
  const answers = await Promise.all(
    pull.objects.map(({ apiVersion, kind }) =>
      caller
        .may(cluster, { apiVersion, kind, namespace, verb: 'list' })
        .catch(() => false),
    ),
  );
  return answers.every(Boolean);
}

async function mayClose(
  visit: Visit,
  { objects: [{ name: _name, ...where }] }: PullHead,
  { deliveryOf }: PullServices,
) {
  const { update } = deliveryOf(where).permissions;
  const right = { ...where, verb: 'update' };
  return abilityTo(visit, update, right, `${where.kind} objects`);
}
