import { summariseEvent } from '@berth/health';
import { useKeyedQuery } from '../../api/useQuery';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { EventTable } from '../EventTable';
import type { ObjectAddress, ObjectApi } from '../ObjectApi';

export function Events({ api, of }: { api: ObjectApi; of: ObjectAddress }) {
  const key = ['events', of, api.headersFor(of.cluster)];
  return (
    <WhenLoaded loaded={useKeyedQuery(key, () => api.events(of), {})}>
      {events => <EventTable events={events.map(summariseEvent)} />}
    </WhenLoaded>
  );
}
