import { Link } from '@backstage/core-components';
import Typography from '@material-ui/core/Typography';
import type { ProjectRequestSummary } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { PagedTable } from '../../layout/PagedTable';
import { requestRoute, usePages } from '../paths';
import { personOf, STATES, timeOf, titleOf } from './wording';

/** The requests that concern the user, or those of one project. */
export function RequestTable({
  cluster,
  project,
}: {
  cluster: string;
  project?: string;
}) {
  const pages = usePages();
  const query = project ? `?${new URLSearchParams({ project })}` : '';
  return (
    <PagedTable<ProjectRequestSummary>
      label="Requests"
      path={requestRoute(cluster) + query}
      pageSize={project ? 5 : 25}
      empty={
        project ? (
          <Typography variant="body2">
            No request was made for it here.
          </Typography>
        ) : (
          <Notice severity="info" title="No requests">
            None on {cluster} concerns you.
          </Notice>
        )
      }
      columns={{
        Request: request => (
          <Link to={pages.request(cluster, request.id)}>
            {titleOf(request)}
          </Link>
        ),
        State: ({ state }) => <Health {...STATES[state]} />,
        From: ({ requester }) => personOf(requester),
        Updated: ({ updatedAt }) => timeOf(updatedAt),
      }}
    />
  );
}
