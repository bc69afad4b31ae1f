import { Link } from '@backstage/core-components';
import type {
  ProjectRequest,
  ProjectRequestState,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { ForgeLink } from '../../delivery/PullRequestTable';
import { PULL_STATES } from '../../delivery/wording';
import { DiffView, downloadYaml, Fold } from '../../editor';
import { Moment } from '../../history/Moment';
import { SmallButton } from '../../layout/ButtonLooks';
import { Columns } from '../../layout/Columns';
import { FieldList } from '../../layout/FieldList';
import { Headline } from '../../layout/Headline';
import { Health } from '../../layout/Health';
import { Lines } from '../../layout/Lines';
import { Notice } from '../../layout/Notice';
import { Panel } from '../../layout/Panel';
import { Muted, Prose } from '../../layout/Prose';
import { capabilitiesLost, Losses } from '../Losses';
import { Meaning, Warnings } from '../Meaning';
import { usePages } from '../paths';
import { RequestActions } from './RequestActions';
import type { RequestProps } from './RequestFrame';
import { personOf, STATES } from './wording';

const STEPS: Record<ProjectRequestState, string> = {
  pending: 'Sent',
  approved: 'Approved',
  applied: 'Applied',
  commit: 'Handed over for Git',
  declined: 'Declined',
  withdrawn: 'Withdrawn',
  conflict: 'Ended in a conflict',
  failed: 'Failed',
};

const IN_PULL_REQUEST = {
  level: 'waiting',
  text: 'Approved, and on its way through Git',
} as const;

export function RequestView(props: RequestProps) {
  const { request } = props;
  const { cluster, project, state, before, after, removes, yaml } = request;
  const pages = usePages();
  const { pullRequest, siblings } = request;
  const isPending = state === 'pending';
  const exists = state === 'applied' ? after : before;
  const capabilities = capabilitiesLost(before, after?.spec.capabilities);
  return (
    <>
      <Headline>
        <div role="status">
          <Health
            {...(state === 'commit' && pullRequest
              ? IN_PULL_REQUEST
              : STATES[state])}
          />
          <Prose>
            {state === 'approved' && request.delay
              ? `Berth keeps trying: ${request.delay}`
              : !isPending && request.history.at(-1)?.reason}
            {state === 'commit' &&
              '. The request ends by itself once the cluster has the change.'}
          </Prose>
          {isPending && <Lines lines={request.waitsBecause} />}
          {pullRequest && (
            <Prose>
              Pull request <ForgeLink {...pullRequest} />:{' '}
              {PULL_STATES[pullRequest.state].text}
            </Prose>
          )}
          {exists && (
            <Link
              to={pages.project(cluster, project)}
              state={{ awaitsAccess: state === 'applied' }}
              underline="always"
              color="inherit"
            >
              Open the project
            </Link>
          )}
        </div>
        <RequestActions {...props} />
      </Headline>
      <Columns
        main={
          <>
            {state === 'commit' && request.delay && (
              <Notice severity="warning" title="Do not commit this yet">
                {request.delay}.
              </Notice>
            )}
            {state === 'commit' && <Warnings warnings={request.warnings} />}
            {state === 'commit' && yaml && (
              <ToCommit project={project} yaml={yaml} />
            )}
            <Panel title="What is asked">
              {isPending && <Warnings warnings={request.warnings} />}
              <Meaning changes={request.changes} />
              <Fold title="The whole diff" open={request.changes.length === 0}>
                <DiffView
                  label="The change"
                  whole
                  before={before}
                  after={after}
                />
              </Fold>
            </Panel>
          </>
        }
        side={
          <>
            {(isPending || state === 'commit') &&
              removes.length + capabilities.length > 0 && (
                <Panel title="What will be deleted">
                  <Losses
                    {...{ cluster, project, capabilities }}
                    namespaces={removes}
                  />
                </Panel>
              )}
            {siblings && <Siblings siblings={siblings} />}
            <History history={request.history} />
          </>
        }
      />
    </>
  );
}

function Siblings({ siblings }: Required<Pick<ProjectRequest, 'siblings'>>) {
  const pages = usePages();
  return (
    <Panel title="On other clusters">
      <FieldList
        fields={Object.fromEntries(
          siblings.map(({ cluster, id, state, delay }) => [
            cluster,
            <>
              <Health
                {...(delay
                  ? { level: 'waiting', text: 'Pending' }
                  : STATES[state])}
                detail={delay}
              />
              <div>
                <Link to={pages.request(cluster, id)} underline="always">
                  Show its request
                </Link>
              </div>
            </>,
          ]),
        )}
      />
      <Muted>One decision counts for all that have the same approvers.</Muted>
    </Panel>
  );
}

function ToCommit({ project, yaml }: { project: string; yaml: string }) {
  return (
    <Panel
      title="YAML to commit"
      aside={
        <SmallButton onClick={() => downloadYaml(project, yaml)}>
          Download YAML
        </SmallButton>
      }
    >
      <pre
        style={{ margin: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
      >
        {yaml}
      </pre>
    </Panel>
  );
}

function History({ history }: Pick<ProjectRequest, 'history'>) {
  return (
    <Panel title="History">
      <Lines
        lines={history.map(({ state, at, by, reason }) => (
          <Box mb={1}>
            <strong>{STEPS[state]}</strong>
            {by
              ? ` by ${personOf(by)}`
              : state === 'approved' && ' by the policy'}
            , <Moment at={at} />
            <Prose style={{ whiteSpace: 'pre-wrap' }}>{reason}</Prose>
          </Box>
        ))}
      />
    </Panel>
  );
}
