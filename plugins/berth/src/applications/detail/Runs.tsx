import { type Item, formatDuration, msSince } from '@berth/health';
import { Health } from '../../layout/Health';
import { TablePanel } from '../../layout/TablePanel';
import type { ClusterView } from '../../workloads/diagnosis/ClusterView';
import { ObjectLink } from '../../workloads/ObjectLink';

const MANUAL = 'cronjob.kubernetes.io/instantiate';

/** The runs that Kubernetes still has, newest first. A name opens its logs and events. */
export function Runs({ view }: { view: ClusterView }) {
  const ageOf = ({ object }: Item) =>
    msSince(object.metadata.creationTimestamp, view.now);
  const rows = [...view.inventory.all('jobs')]
    .sort((a, b) => ageOf(a) - ageOf(b))
    .map(item => ({ item, name: item.object.metadata.name }));
  return (
    <TablePanel
      label="Runs"
      rows={rows}
      empty="There are none."
      pageSize={10}
      columns={{
        Name: ({ item }) => <ObjectLink view={view} item={item} />,
        State: ({ item }) => <Health {...view.stateOf(item)!} />,
        Started: ({ item }) =>
          `${formatDuration(ageOf(item))} ago${item.object.metadata.annotations?.[MANUAL] ? ', by hand' : ''}`,
        Took: ({ item }) => durationOf(item, view.now),
      }}
    />
  );
}

function durationOf({ object: { status } }: Item<'jobs'>, now: number): string {
  if (!status?.startTime) return '–';
  const end =
    status.completionTime ??
    status.conditions?.find(
      each => each.type === 'Failed' && each.status === 'True',
    )?.lastTransitionTime;
  return end
    ? formatDuration(msSince(status.startTime, Date.parse(end)))
    : `${formatDuration(msSince(status.startTime, now))} so far`;
}
