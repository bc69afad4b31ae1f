import { Link } from '@backstage/core-components';
import type {
  BerthError,
  GitDestination,
  ManifestChange,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import Radio from '@material-ui/core/Radio';
import RadioGroup from '@material-ui/core/RadioGroup';
import { DiffView } from '../editor/DiffView';
import { textAt } from '../editor/model/values';
import { downloadYaml } from '../editor/yaml/downloadYaml';
import { writeYaml } from '../editor/yaml/writeYaml';
import { Notice } from '../layout/Notice';
import { Prose, Subheading } from '../layout/Prose';
import { usePullRequestLink } from './usePullRequestLink';

export type Via = 'git' | 'cluster';

export const repositoryName = (url: string) => new URL(url).pathname.slice(1);

/** Where a change will go, and what stood in the way of its pull request. */
export function DestinationChoice({
  cluster,
  git,
  via,
  managed,
  refusal,
  onChange,
}: {
  cluster: string;
  git?: GitDestination;
  via: Via;
  managed?: { name: string; managedBy?: string };
  refusal?: BerthError;
  onChange(via: Via): void;
}) {
  const linkTo = usePullRequestLink();
  const { handover = [], pullRequest: id } = (refusal?.details ?? {}) as {
    handover?: ManifestChange[];
    pullRequest?: string;
  };
  const other = id && linkTo({ cluster, id });
  const target = git && `${git.branch} of ${repositoryName(git.repository)}`;
  const isUndone = via === 'cluster' && managed?.managedBy;
  if (!git && !isUndone) return null;
  return (
    <Box mt={2} style={{ overflowWrap: 'anywhere' }}>
      {git?.directWrites && (
        <RadioGroup
          aria-label="Where the change goes"
          value={via}
          onChange={(_event, next) => onChange(next as Via)}
        >
          <FormControlLabel
            value="git"
            control={<Radio color="primary" />}
            label={`A pull request to ${target}`}
          />
          <FormControlLabel
            value="cluster"
            control={<Radio color="primary" />}
            label="Straight to the cluster"
          />
        </RadioGroup>
      )}
      {git?.directWrites === false && (
        <Prose paragraph>
          This goes to {target} as a pull request. The cluster changes once that
          is merged and synced.
        </Prose>
      )}
      {isUndone && (
        <Notice
          severity="warning"
          title={`${managed.managedBy} manages ${managed.name}`}
        >
          It may undo a change made here at its next sync. To make one last,{' '}
          {git ? 'choose the pull request.' : 'make it at its source.'}
        </Notice>
      )}
      {other && (
        <Link to={other} target="_blank" underline="always">
          Show the open pull request
        </Link>
      )}
      {handover.map((change, at) => (
        <Handover key={at} {...change} />
      ))}
    </Box>
  );
}

function Handover({ before, after }: ManifestChange) {
  const manifest = after ?? before!;
  const name = textAt(manifest, ['metadata', 'name'])!;
  return (
    <Box mb={2}>
      <Subheading gutterBottom>
        The change to make in Git, to {textAt(manifest, ['kind'])} {name}
      </Subheading>
      <DiffView
        label="The change to make in Git"
        before={before}
        after={after}
      />
      {after && (
        <Button
          size="small"
          onClick={() => downloadYaml(name, writeYaml(after))}
        >
          Download the result
        </Button>
      )}
    </Box>
  );
}
