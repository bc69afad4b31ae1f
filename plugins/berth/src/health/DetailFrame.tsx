import type { ReactNode } from 'react';
import type { OperatorAppEvent } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useQuery } from '../api/useQuery';
import { useSelfService } from '../api/useSelfService';
import { PullRequestTable } from '../delivery/PullRequestTable';
import { describeSync } from '../delivery/wording';
import { HistoryPanel } from '../history/HistoryPanel';
import { FieldList } from '../layout/FieldList';
import { Health } from '../layout/Health';
import { Stack } from '../layout/Stack';
import type { SetRequest } from '../usage/Plots';
import { UsagePanel } from '../usage/UsagePanel';
import { WithDrawer } from '../workloads/drawer/WithDrawer';
import { LiveObjects } from '../workloads/LiveObjects';
import { outerLinks } from '../workloads/OuterLink';
import { useLiveObjects, type Live } from '../workloads/useLiveObjects';
import { useProblemActions } from '../workloads/useProblemActions';
import { HealthPanel } from './HealthPanel';
import { LogsAndEvents } from './LogsAndEvents';
import { isTold } from './isTold';
import type { Subject } from './useHealth';

interface DetailFrameProps {
  subject: Subject;
  /** Listed below the health, as by `FieldList`. */
  facts?: Record<string, ReactNode>;
  /** Remarks on its spec. One that a problem tells already is left out. */
  notes?: string[];
  /** Draws its buttons. */
  actions?(live: Live): ReactNode;
  /** Turns a suggested request into an edit. */
  setRequest?: SetRequest;
  /** Its events, if the page has them already. */
  events?: OperatorAppEvent[];
  /** Draws the panels that only its kind has. */
  children?(live: Live): ReactNode;
}

/** The page of one thing that runs: its health first, then its pods, logs, events and history. */
export function DetailFrame(props: DetailFrameProps) {
  return <Frame key={JSON.stringify(props.subject)} {...props} />;
}

function Frame(props: DetailFrameProps) {
  const { subject, events, children } = props;
  const { cluster, apiVersion, kind, namespace, name } = subject;
  const objects = [{ apiVersion, kind, namespace, name }];
  const live = useLiveObjects({ subject });
  const isEditable = useSelfService().includes(cluster);
  return (
    <WithDrawer views={live.views} api={live.api}>
      <Stack>
        <Answer {...props} live={live} />
        {isEditable && (
          <PullRequestTable
            cluster={cluster}
            query={{ namespace, kind, name, pending: true }}
          />
        )}
        <LiveObjects live={live} />
        <UsagePanel
          subject={subject}
          live={live}
          setRequest={props.setRequest}
        />
        <LogsAndEvents {...{ subject, live, events }} />
        <HistoryPanel sources={[{ cluster, objects }]} />
        {children?.(live)}
      </Stack>
    </WithDrawer>
  );
}

function Answer({
  subject: { cluster, apiVersion, kind, namespace = '', name },
  facts,
  notes = [],
  actions,
  live,
}: DetailFrameProps & { live: Live }) {
  const { health, views } = live;
  const problemActions = useProblemActions(views);
  const sync = useQuery('getSync', {
    cluster,
    query: { apiVersion, kind, namespace, name },
  }).value?.sync;
  const synced = sync && {
    'Managed by': undefined,
    Git: <Health {...describeSync(sync)} />,
  };
  const addresses = health.value?.addresses ?? [];
  const URL = addresses.length > 0 && outerLinks(addresses);
  return (
    <HealthPanel health={health} {...problemActions}>
      {(URL || facts || sync) && (
        <div>
          <FieldList fields={{ URL, ...facts, ...synced }} />
          {notes
            .filter(note => !isTold(note, health.value))
            .map(note => (
              <Box key={note} mb={2}>
                <Health level="warning" text="Note" detail={note} />
              </Box>
            ))}
          {actions?.(live)}
        </div>
      )}
    </HealthPanel>
  );
}
