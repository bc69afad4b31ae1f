import { InputError, NotFoundError } from '@backstage/errors';
import { messageOf } from '@berth/kube';
import { refused } from '../../platform/access/abilities';
import type { Cluster } from '../../platform/clusters';
import type { KindHistories } from '../../platform/clusters/contributions';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit } from '../../platform/http/Visit';
import type { FleetServices } from '../health/Fleet';
import type { Entries } from './Entries';
import { Rollback } from './Rollback';
import { Timeline } from './Timeline';

export interface HistoryRouteServices extends FleetServices {
  histories: KindHistories;
}

export function historyRoutes(
  services: HistoryRouteServices,
  entriesOf: (cluster: Cluster) => Entries | undefined,
) {
  /** `undefined` where history is off. */
  const timelineFor = async (visit: Visit) => {
    const cluster = await visit.anyCluster();
    const entries = entriesOf(cluster);
    return entries && Timeline.open(services, entries, cluster, visit.caller);
  };

  const changeFor = async (visit: Visit) => {
    const { cluster, id } = visit.params;
    const timeline = await timelineFor(visit);
    if (!timeline) throw new NotFoundError(`Cluster ${cluster} has no history`);
    return timeline.change(id);
  };

  /** Throws the reason why there is none. */
  const rollbackTo = (
    visit: Visit,
    { entry, object, after, withValues }: Awaited<ReturnType<typeof changeFor>>,
  ) => {
    const kind = services.histories[entry.objectType!];
    if (entry.type !== 'revision')
      throw new InputError('This entry is not a revision');
    if (!kind)
      throw new InputError(
        `Berth does not edit a ${object.kind}; change it where it is defined`,
      );
    if (!after) throw new InputError('This revision was too large to keep');
    if (after.values && !withValues)
      throw new InputError(
        `This needs the right to list configmaps in ${object.namespace}`,
      );
    return new Rollback(visit, kind, object, after);
  };

  return {
    queryHistory: async visit =>
      (await timelineFor(visit))?.page(visit.body) ?? {
        recording: false,
        items: [],
      },

    listRevisions: async visit => ({
      items: (await (await timelineFor(visit))?.revisions(visit.query)) ?? [],
    }),

    async getHistoryOnset(visit) {
      const { namespace, uid } = visit.query;
      const timeline = await timelineFor(visit);
      return timeline?.onset(namespace, uid) ?? { recording: false };
    },

    async getHistoryChange(visit) {
      const change = await changeFor(visit);
      const { entry, withValues } = change;
      const [before, after] = [change.before, change.after].map(side =>
        side && !withValues ? { spec: side.spec } : side,
      );
      const preview = async () => rollbackTo(visit, change).preview();
      // The diff is worth showing whatever stands in the way of a rollback.
      const rollback =
        entry.type === 'revision'
          ? await preview().catch(error => ({
              ability: refused(messageOf(error)),
            }))
          : undefined;
      return { entry, before, after, rollback };
    },

    async rollBack(visit) {
      const change = await changeFor(visit);
      Object.assign(visit.auditMeta, change.object);
      await rollbackTo(visit, change).carryOut(visit.body.version);
      return change.object;
    },
  } satisfies Partial<Handlers>;
}
