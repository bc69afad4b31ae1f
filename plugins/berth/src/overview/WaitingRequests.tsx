import { Link } from '@backstage/core-components';
import { useQueryOfEach } from '../api/useQuery';
import { useSelfService } from '../api/useSelfService';
import { useMountedPages } from '../health/useLinks';
import { Moment } from '../history/Moment';
import { SmallPrint } from '../layout/SmallPrint';
import { projectPages } from '../projects/paths';
import { personOf, titleOf } from '../projects/request/wording';
import { ShortList, useLimit } from '../health/list/ShortList';

/** Absent on a read-only install, which has no requests. */
export function WaitingRequests() {
  const { projects } = useMountedPages();
  const shown = useLimit();
  const replies = useQueryOfEach(
    'listProjectRequests',
    useSelfService().map(cluster => ({
      cluster,
      query: { waiting: true, limit: shown.limit },
    })),
  );
  if (!projects || replies.length === 0) return null;
  return (
    <ShortList
      {...shown}
      title="Requests that wait for you"
      empty="No request waits for you."
      replies={replies}
      compare={(a, b) => a.updatedAt.localeCompare(b.updatedAt)}
      label="Requests"
      columns={{
        Request: request => (
          <>
            <Link
              to={projectPages(projects).request(request.cluster, request.id)}
            >
              {titleOf(request)}
            </Link>
            <SmallPrint>on {request.cluster}</SmallPrint>
          </>
        ),
        'To do': ({ state, requester }) =>
          state === 'commit'
            ? 'Commit it to Git'
            : `Decide for ${personOf(requester)}`,
        Since: ({ updatedAt }) => <Moment at={updatedAt} />,
      }}
    />
  );
}
