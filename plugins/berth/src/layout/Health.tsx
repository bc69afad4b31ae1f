import {
  StatusError,
  StatusOK,
  StatusPending,
} from '@backstage/core-components';
import Typography from '@material-ui/core/Typography';
import type { ResourceState } from '@berth/plugin-berth-common';

export interface HealthReport {
  level: 'ok' | 'waiting' | 'broken';
  text: string;
  detail?: string;
}

const MARKS = { ok: StatusOK, waiting: StatusPending, broken: StatusError };

/** A mark with words beside it, so that colour never stands alone. */
export function Health({ level, text, detail }: HealthReport) {
  const Mark = MARKS[level];
  return (
    <>
      <Mark>{text}</Mark>
      {detail && (
        <Typography variant="body2" color="textSecondary">
          {detail}
        </Typography>
      )}
    </>
  );
}

export function ResourceHealth({
  state,
  ready,
}: {
  state: ResourceState;
  ready: string;
}) {
  if (state.phase === 'ready') return <Health level="ok" text={ready} />;
  if (state.phase === 'failed')
    return <Health level="broken" text="Failed" detail={state.message} />;
  return (
    <Health
      level="waiting"
      text={
        { pending: 'Pending', paused: 'Paused', deleting: 'Being deleted' }[
          state.phase
        ]
      }
    />
  );
}
