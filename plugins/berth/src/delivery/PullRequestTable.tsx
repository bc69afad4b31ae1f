import { Link } from '@backstage/core-components';
import type {
  PullRequestSummary,
  RouteInput,
} from '@berth/plugin-berth-common';
import { useQuery } from '../api/useQuery';
import { Moment } from '../history/Moment';
import { Health } from '../layout/Health';
import { TablePanel } from '../layout/TablePanel';
import { OuterLink } from '../workloads/OuterLink';
import { usePullRequestLink } from './usePullRequestLink';
import { PULL_STATES } from './wording';

const LIMIT = 100;

export function ForgeLink({ number, url }: PullRequestSummary) {
  return number ? <OuterLink href={url}>#{number}</OuterLink> : null;
}

/** The pull requests that the query asks for. Without any it draws nothing. */
export function PullRequestTable({
  cluster,
  query,
}: RouteInput<'listPullRequests'>) {
  const linkTo = usePullRequestLink();
  const { value } = useQuery('listPullRequests', {
    cluster,
    query: { ...query, limit: LIMIT },
  });
  if (!value?.total) return null;
  return (
    <TablePanel
      label="Pull requests"
      rows={value.items}
      total={value.total}
      pageSize={5}
      columns={{
        Change: pull => {
          const page = linkTo(pull);
          return page ? <Link to={page}>{pull.title}</Link> : pull.title;
        },
        State: ({ state }) => <Health {...PULL_STATES[state]} />,
        By: ({ authors }) => authors.join(', '),
        Opened: ({ createdAt }) => <Moment at={createdAt} />,
        'In Git': pull => <ForgeLink {...pull} />,
      }}
    />
  );
}
