import { formatDuration, msSince } from '@berth/health';
import type { OperatorAppEvent } from '@berth/plugin-berth-common';
import { Health } from '../layout/Health';
import { ObjectTable } from '../layout/ObjectTable';

const ONE_LINE = { whiteSpace: 'nowrap' } as const;

export function EventTable({ events }: { events: OperatorAppEvent[] }) {
  return (
    <ObjectTable
      label="Events"
      rows={events}
      empty="No recent events. A cluster usually keeps them for an hour."
      columns={{
        Reason: ({ warning, reason }) => (
          <div style={ONE_LINE}>
            <Health level={warning ? 'warning' : 'ok'} text={reason} />
          </div>
        ),
        Message: ({ message }) => message,
        Seen: ({ at, count }) => (
          <div style={ONE_LINE}>
            {formatDuration(msSince(at, Date.now()))} ago
            {count > 1 && `, ${count} times`}
          </div>
        ),
      }}
    />
  );
}
