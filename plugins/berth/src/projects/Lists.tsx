import { Link } from '@backstage/core-components';
import Tab from '@material-ui/core/Tab';
import { useNavigate } from 'react-router-dom';
import { ONCE, useQuery } from '../api/useQuery';
import { HealthMark } from '../health/HealthMark';
import { GuardedButton } from '../layout/Buttons';
import { Headline } from '../layout/Headline';
import { Notice } from '../layout/Notice';
import { PagedTable } from '../layout/PagedTable';
import { TabBar } from '../layout/TabBar';
import { usePages } from './paths';
import { RequestTable } from './request/RequestTable';

const SHOWN_NAMESPACES = 4;

export function Lists({
  cluster,
  shown,
}: {
  cluster: string;
  shown: 'projects' | 'requests';
}) {
  const pages = usePages();
  const navigate = useNavigate();
  const { value, error } = useQuery('getProjectOptions', { cluster }, ONCE);
  const open = useQuery('listProjectRequests', {
    cluster,
    query: { open: true, limit: 0 },
  }).value?.total;
  return (
    <>
      <Headline>
        <TabBar
          value={shown}

          aria-label="List"
          onChange={(_event, next) =>
            navigate(
              (next === 'projects' ? pages.list : pages.requests)(cluster),
            )
          }
        >
          <Tab value="projects" label="Projects" />
          <Tab
            value="requests"
            label={open ? `Requests (${open} open)` : 'Requests'}
          />
        </TabBar>
        <GuardedButton
          label="New project"
          ability={value?.request ?? { allowed: false, reason: error?.message }}
          to={pages.create(cluster)}
        />
      </Headline>
      {shown === 'requests' ? (
        <RequestTable cluster={cluster} />
      ) : (
        <PagedTable
          label="Projects"
          route="listProjects"
          input={{ cluster }}
          empty={
            <Notice severity="info" title="No projects">
              You are not a member of any project on {cluster}.
            </Notice>
          }
          columns={{
            Name: ({ name }) => (
              <Link to={pages.project(cluster, name)}>{name}</Link>
            ),
            Health: ({ health }) => <HealthMark {...health} />,
            Owner: ({ owner }) => owner ?? '–',
            Namespaces: ({ namespaces }) =>
              namespaces.length > SHOWN_NAMESPACES
                ? `${namespaces.length} namespaces`
                : namespaces.join(', '),
            Capabilities: ({ capabilities }) => capabilities.join(', '),
          }}
        />
      )}
    </>
  );
}
