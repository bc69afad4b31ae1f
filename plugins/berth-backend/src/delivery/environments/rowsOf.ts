import { groupOf, type Kind } from '@berth/kube';
import type {
  EnvironmentCell,
  EnvironmentRow,
} from '@berth/plugin-berth-common';
import { abilityTo, refused } from '../../platform/access/abilities';
import type { Running, Spec } from '../../platform/clusters/contributions';
import type { Visit } from '../../platform/http/Visit';
import type { DeliveryOf } from '../pull-requests/proposeStaged';
import type { Stage } from './readStages';
import { compareFields, topOf } from './specFields';

const DEPLOYED = ['Application', 'Job', 'Routing', 'HelmApp', 'OperatorApp'];

export const withGroup = ({ apiVersion, kind }: Kind) =>
  `${kind}.${groupOf(apiVersion)}`;

/** An application is the same in every environment by its project, kind and name. */
export function rowsOf(
  project: string,
  stages: Stage[],
  {
    visit,
    deliveryOf,
    name,
  }: { visit: Visit; deliveryOf: DeliveryOf; name?: string },
): Promise<EnvironmentRow[]> {
  const found = stages.flatMap((stage, at) =>
    stage.running
      .filter(
        ({ item }) =>
          DEPLOYED.includes(item.type) &&
          (name ?? item.object.name) === item.object.name,
      )
      .map(running => ({ ...running, at })),
  );
  const byApplication = Map.groupBy(
    found,
    ({ item }) => `${item.object.name} ${withGroup(item.object)}`,
  );
  return Promise.all(
    [...byApplication.keys()].sort().map(async key => {
      const copies = byApplication.get(key)!;
      const { type, object } = copies[0].item;
      const { apiVersion, kind } = object;
      const { promotion, permissions } = deliveryOf(object);
      const specIn = ({ object: { spec, metadata } }: Running, to: string) => {
        const own = (spec ?? {}) as Spec;
        return (
          promotion?.relocate(own, {
            from: metadata.namespace!,
            to,
            picked: Object.keys(own),
          }) ?? own
        );
      };
      const cellOf = async (
        stage: Stage,
        at: number,
      ): Promise<EnvironmentCell> => {
        const { environment, cluster, namespace } = stage;
        const cell = { environment, cluster: cluster.name, namespace };
        const here = copies.find(copy => copy.at === at);
        if (!here)
          return { ...cell, unread: stage.whyUnread(withGroup(object)) };
        const previous = copies.findLast(copy => copy.at < at);
        const differs = (
          previous
            ? compareFields(
                specIn(previous, namespace),
                specIn(here, namespace),
              )
            : []
        )
          .filter(each => each.differs)
          .map(({ field }) => topOf(field));
        const { state, summary, version } = here.item;
        const running = {
          state,
          summary,
          version,
          since: changedAt(stage, here),
          differs: [...new Set(differs)],
        };
        const next = promotion?.kinds.some(each => each.kind === kind)
          ? stages.at(at + 1)
          : undefined;
        if (!next) return { ...cell, running };
        const unread = next.whyUnread(withGroup(object));
        const verb = copies.some(copy => copy.at === at + 1)
          ? 'update'
          : 'create';
        const there = visit.asking({ params: { cluster: next.cluster.name } });
        const right = { apiVersion, kind, namespace: next.namespace, verb };
        const ability = unread
          ? refused(unread)
          : await abilityTo(there, permissions[verb], right, 'it');
        return { ...cell, running, promote: { to: next.environment, ability } };
      };
      return {
        project,
        type,
        apiVersion,
        kind,
        name: object.name,
        cells: await Promise.all(stages.map(cellOf)),
      };
    }),
  );
}

function changedAt({ cluster: { cache } }: Stage, { object }: Running): string {
  const times = cache.writersOf(object).map(({ time }) => time);
  return new Date(
    Math.max(Date.parse(object.metadata.creationTimestamp!), ...times),
  ).toISOString();
}
