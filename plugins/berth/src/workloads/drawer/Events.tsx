import { useCallback } from 'react';
import Typography from '@material-ui/core/Typography';
import { useLoaded } from '../../api/useLoaded';
import { Health } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';
import { WhenLoaded } from '../../layout/WhenLoaded';
import type { ObjectAddress, ObjectApi } from '../ObjectApi';
import { lastSeen } from '../objects/events';
import { formatDuration, msSince } from '../wording';

export function Events({
  api,
  address,
  now,
}: {
  api: ObjectApi;
  address: ObjectAddress;
  now: number;
}) {
  const loaded = useLoaded(
    useCallback(() => api.events(address), [api, address]),
  );
  return (
    <WhenLoaded loaded={loaded}>
      {events =>
        events.length === 0 ? (
          <Typography color="textSecondary">
            No recent events. A cluster usually keeps them for an hour.
          </Typography>
        ) : (
          <ObjectTable
            label="Events"
            rows={events.map(event => ({
              event,
              name: event.metadata.name ?? '',
            }))}
            columns={{
              Reason: ({ event: { type, reason = '' } }) => (
                <div style={{ whiteSpace: 'nowrap' }}>
                  <Health
                    level={type === 'Warning' ? 'warning' : 'ok'}
                    text={reason}
                  />
                </div>
              ),
              Message: ({ event }) => event.message,
              Seen: ({ event }) => {
                const count = event.series?.count ?? event.count ?? 1;
                return (
                  <div style={{ whiteSpace: 'nowrap' }}>
                    {formatDuration(msSince(lastSeen(event), now))} ago
                    {count > 1 && `, ${count} times`}
                  </div>
                );
              },
            }}
          />
        )
      }
    </WhenLoaded>
  );
}
