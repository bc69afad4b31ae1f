import { summariseEvent, isReady, worstFirst, type Item } from '@berth/health';
import type { OperatorAppEvent } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useKeyedQuery } from '../api/useQuery';
import { Fold } from '../editor/fields/Fold';
import { Panel } from '../layout/Panel';
import { SmallPrint } from '../layout/SmallPrint';
import { WhenLoaded } from '../layout/WhenLoaded';
import type { ClusterView } from '../workloads/diagnosis/ClusterView';
import { Logs } from '../workloads/drawer/Logs';
import { EventTable } from '../workloads/EventTable';
import {
  addressOf,
  useAbilities,
  type ObjectApi,
} from '../workloads/ObjectApi';
import { PodTerminal } from '../workloads/terminal/PodTerminal';
import type { Live } from '../workloads/useLiveObjects';
import type { Subject } from './useHealth';

/** Each costs a list at the API server whenever the page asks. */
const MAX_OBJECTS = 4;

interface Source {
  view: ClusterView;
  api: ObjectApi;
}

/** Both come from the cluster and not from the cache, so they are read only once they are unfolded. */
export function LogsAndEvents({
  subject,
  live: { views, api },
  events,
}: {
  subject: Subject;
  live: Live;
  events?: OperatorAppEvent[];
}) {
  const view = views.at(0);
  if (!events && !view?.inventory.size) return null;
  return (
    <Panel title="Logs and events" stacked>
      {view && view.inventory.all('pods').length > 0 && (
        <>
          <Fold title="Logs">
            <InPods view={view} api={api} part="logs" />
          </Fold>
          <Fold title="Terminal">
            <InPods view={view} api={api} part="terminal" />
          </Fold>
        </>
      )}
      <Fold title="Events" open={Boolean(events)}>
        {events ? (
          <EventTable events={events} />
        ) : (
          <RecentEvents subject={subject} view={view!} api={api} />
        )}
      </Fold>
    </Panel>
  );
}

function InPods({ view, api, part }: Source & { part: 'logs' | 'terminal' }) {
  const cluster = view.cluster.name;
  const pods = view.inventory.all('pods');
  const abilities = useAbilities(api, addressOf(cluster, pods[0]));
  return (
    <Box display="flex" flexDirection="column" maxHeight={480}>
      {part === 'logs' ? (
        <Logs
          {...{ cluster, pods, api }}

          ability={abilities.value?.readLogs}
        />
      ) : (
        <PodTerminal
          {...{ cluster, pods, api }}
          ability={abilities.value?.openTerminal}
        />
      )}
    </Box>
  );
}

function RecentEvents({ subject, view, api }: Source & { subject: Subject }) {
  const { inventory } = view;
  const pods = worstFirst(inventory.all('pods'));
  const itself = inventory
    .all('customresources')
    .filter(
      ({ object }) =>
        object.kind === subject.kind && object.metadata.name === subject.name,
    );
  const objects: Item[] = [
    ...itself,
    ...pods.slice(0, 1).filter(({ object }) => !isReady(object)),
    ...inventory.workloads(),
    ...pods,
  ];
  const chosen = [...new Set(objects)].slice(0, MAX_OBJECTS);
  const addresses = chosen.map(item => addressOf(subject.cluster, item));
  const names = chosen.map(
    ({ object }) => `${object.kind} ${object.metadata.name}`,
  );
  const load = async () =>
    (await Promise.all(addresses.map(api.events)))
      .flatMap((found, at) =>
        found.map(summariseEvent).map(event => ({
          ...event,
          message: `${names[at]}: ${event.message}`,
        })),
      )
      .sort((a, b) => b.at.localeCompare(a.at));
  const key = ['events', addresses, api.headersFor(subject.cluster)];
  return (
    <>
      <WhenLoaded loaded={useKeyedQuery(key, load, {})}>
        {found => <EventTable events={found} />}
      </WhenLoaded>
      <SmallPrint>
        Of {names.join(', ')}. Open any other object above for its own.
      </SmallPrint>
    </>
  );
}
