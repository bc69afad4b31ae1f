import { Link } from '@backstage/core-components';
import { Moment } from '../../history/Moment';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { PagedTable } from '../../layout/PagedTable';
import { Prose } from '../../layout/Prose';
import { usePages } from '../paths';
import { personOf, STATES, titleOf } from './wording';

/** The requests that concern the user, or those of one project. */
export function RequestTable({
  cluster,
  project,
}: {
  cluster: string;
  project?: string;
}) {
  const pages = usePages();

  return (
    <PagedTable
      label="Requests"
      route="listProjectRequests"
      input={{ cluster, query: { project } }}
      pageSize={project ? 5 : 25}
      empty={
        project ? (
          <Prose>No request was made for it here.</Prose>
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
        Updated: ({ updatedAt }) => <Moment at={updatedAt} />,
      }}
    />
  );
}
