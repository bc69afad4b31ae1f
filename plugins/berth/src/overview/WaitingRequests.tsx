import { Link } from '@backstage/core-components';
import Typography from '@material-ui/core/Typography';
import { useQueryOfEach } from '../api/useQuery';
import { useSelfService } from '../api/useSelfService';
import { useMountedPages } from '../health/useLinks';
import { ObjectTable } from '../layout/ObjectTable';
import { projectPages } from '../projects/paths';
import { personOf, timeOf, titleOf } from '../projects/request/wording';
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
    >
      {requests => (
        <ObjectTable
          label="Requests"
          rows={requests}
          columns={{
            Request: request => (
              <>
                <Link
                  to={projectPages(projects).request(
                    request.cluster,
                    request.id,
                  )}
                >
                  {titleOf(request)}
                </Link>
                <Typography
                  variant="caption"
                  component="p"
                  color="textSecondary"
                >
                  on {request.cluster}
                </Typography>
              </>
            ),
            'To do': ({ state, requester }) =>
              state === 'commit'
                ? 'Commit it to Git'
                : `Decide for ${personOf(requester)}`,
            Since: ({ updatedAt }) => timeOf(updatedAt),
          }}
        />
      )}
    </ShortList>
  );
}
