import { Link } from '@backstage/core-components';
import type { PullRequest } from '@berth/plugin-berth-common';
import { useParams } from 'react-router-dom';
import { useBerth } from '../api/berthApiRef';
import { useQuery } from '../api/useQuery';
import { usePages } from '../applications/paths';
import { DiffView } from '../editor/DiffView';
import { HealthMark } from '../health/HealthMark';
import { useLinks } from '../health/useLinks';
import { Moment } from '../history/Moment';
import { GuardedButton } from '../layout/Buttons';
import { ConfirmDialog } from '../layout/ConfirmDialog';
import { FieldList } from '../layout/FieldList';
import { Health } from '../layout/Health';
import { Lines } from '../layout/Lines';
import { Caution, Failure } from '../layout/Notice';
import { PageFrame } from '../layout/PageFrame';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';
import { Stack } from '../layout/Stack';
import { WhenLoaded } from '../layout/WhenLoaded';
import { OuterLink } from '../workloads/OuterLink';
import { repositoryName } from './DestinationChoice';
import { describeSync, PULL_STATES, shortened } from './wording';

const NEXT: Record<PullRequest['state'], string> = {
  opening: 'The forge did not finish it. Berth keeps trying.',
  open: 'Nothing changes in the cluster until it is merged.',
  merged: 'Git has the change, and Argo CD or Flux has yet to apply it.',
  synced: 'The cluster has the change.',
  closed: 'It was closed without a merge, and changed nothing.',
};

export function PullRequestPage() {
  const { cluster = '', id = '' } = useParams();
  const loaded = useQuery('getPullRequest', { cluster, id });
  return (
    <PageFrame
      title={loaded.value?.title ?? 'Pull request'}
      subtitle={`A pull request for ${cluster}`}
      parent={{ label: 'Applications', href: usePages().list(cluster) }}
    >
      <WhenLoaded loaded={loaded}>
        {pull => (
          <Stack>
            <Progress pull={pull} reload={loaded.reload} />
            {pull.steps.map(({ by, at, changes, effects }) => (
              <Panel
                key={at}
                title={`Proposed by ${by}`}
                aside={<Moment at={at} />}
                stacked
              >
                {changes.map((change, place) => (
                  <DiffView key={place} label="The change" {...change} />
                ))}
                <Lines title="What it does to the cluster" lines={effects} />
              </Panel>
            ))}
          </Stack>
        )}
      </WhenLoaded>
    </PageFrame>
  );
}

function Progress({
  pull,
  reload,
}: {
  pull: PullRequest;
  reload(): Promise<unknown>;
}) {
  const {
    cluster,
    id,
    state,
    object,
    objectType: type,
    health,
    sync,
    commit,
    number,
  } = pull;
  const berth = useBerth();
  const linkTo = useLinks();

  const isNew = !pull.steps[0].changes.some(({ before }) => before);
  const exists = state === 'synced' ? health : !isNew;
  const page = exists && type && linkTo({ cluster, type, object });
  const name = `${object.kind} ${object.name}`;
  const dialog = (onClose: () => void) => (
    <ConfirmDialog
      title={`Close #${number}?`}
      confirmLabel="Close it"
      run={() =>
        berth.call('closePullRequest', { cluster, id }).finally(reload)
      }
      onClose={onClose}
    >
      <Prose>
        It gives up what {pull.authors.join(' and ')} proposed. Its branch stays
        in the repository.
      </Prose>
    </ConfirmDialog>
  );
  return (
    <Panel title="Progress" stacked>
      <div role="status" aria-label="State">
        <Health {...PULL_STATES[state]} detail={NEXT[state]} />
      </div>
      <Caution title="This may be out of date" reason={pull.delay} />
      {sync && (
        <Failure title={`${sync.tool} cannot sync it`} reason={sync.error} />
      )}
      {pull.warnings.length > 0 && (
        <Lines title="Files that were left alone" lines={pull.warnings} />
      )}
      <FieldList
        fields={{
          'Pull request': number && (
            <OuterLink href={pull.url}>
              #{number} in {repositoryName(pull.repository)}
            </OuterLink>
          ),
          Resource: page ? (
            <Link to={page} underline="always">
              {name}
            </Link>
          ) : (
            name
          ),
          'Merged as': commit && shortened(commit),
          Sync: sync && <Health {...describeSync(sync)} />,
          'Health now': health && <HealthMark {...health} />,
        }}
      />
      {state === 'open' && (
        <GuardedButton label="Close it" ability={pull.close} dialog={dialog} />
      )}
    </Panel>
  );
}
