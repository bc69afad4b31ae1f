import { useState } from 'react';
import { formatDuration } from '@berth/health';
import type { HistoryEntry } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import Chip from '@material-ui/core/Chip';
import { makeStyles } from '@material-ui/core/styles';
import { ONCE, useQuery } from '../api/useQuery';
import { shortened } from '../delivery/wording';
import { DiffView } from '../editor/DiffView';
import { STATES } from '../health/HealthMark';
import { SmallButton } from '../layout/ButtonLooks';
import { FlexRow } from '../layout/FlexRow';
import { Health } from '../layout/Health';
import { Lines } from '../layout/Lines';
import { Muted, Prose } from '../layout/Prose';
import { WhenLoaded } from '../layout/WhenLoaded';
import { Moment } from './Moment';
import { RollbackDialog } from './RollbackDialog';

const useStyles = makeStyles(theme => ({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  entry: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    gap: theme.spacing(0.5, 2),
    padding: theme.spacing(1, 0),
    borderTop: `1px solid ${theme.palette.divider}`,
  },
  time: { minWidth: 72 },
  words: { flex: '1 1 240px', minWidth: 0, overflowWrap: 'anywhere' },
  diff: { flex: '1 1 100%', minWidth: 0 },
  mark: { margin: 0 },
}));

const TOOLS = new Map([
  ['berth', 'Berth'],
  ['berth-portal', 'the portal'],
  ['argocd-controller', 'Argo CD'],
  ['argocd-application-controller', 'Argo CD'],
  ['kustomize-controller', 'Flux'],
  ['helm-controller', 'Flux'],
]);

interface ListProps {
  cluster: string;
  /** Whether the entries may be of several objects. */
  namesObjects: boolean;
}

export function EntryList({
  entries,
  ...props
}: ListProps & { entries: HistoryEntry[] }) {
  const classes = useStyles();
  // The dialog stays when new entries push its own off the page.
  const [chosen, choose] = useState<string>();
  if (entries.length === 0)
    return <Prose>Nothing that you may see has been recorded yet.</Prose>;
  return (
    <>
      <ol className={classes.list} aria-label="Entries">
        {entries.map(entry => (
          <Entry
            key={entry.id}
            {...props}
            entry={entry}
            onRollBack={() => choose(entry.id)}
          />
        ))}
      </ol>
      {chosen && (
        <RollbackDialog
          cluster={props.cluster}
          id={chosen}
          onClose={() => choose(undefined)}
        />
      )}
    </>
  );
}

function Entry({
  cluster,
  namesObjects,
  entry,
  onRollBack,
}: ListProps & { entry: HistoryEntry; onRollBack(): void }) {
  const classes = useStyles();
  const [showsDiff, setShowsDiff] = useState(false);
  const { id, type, object, objectType, changes = [], hasDiff } = entry;
  const canReturn =
    type === 'revision' &&
    hasDiff &&
    !entry.isLatest &&
    !['Workload', 'Operator'].includes(objectType!);
  const remarks = [
    namesObjects &&
      object &&
      `${object.kind} ${object.name} in ${object.namespace}`,
    authorOf(entry),
  ];
  return (
    <li className={classes.entry}>
      <Prose className={classes.time}>
        <Moment at={entry.at} />
      </Prose>
      <div className={classes.words}>
        <FlexRow alignItems="baseline" gridGap="0 12px">
          <Headline {...entry} />
          <Muted>{remarks.filter(Boolean).join(', ')}</Muted>
          {entry.isLastHealthy && (
            <Chip size="small" label="Last healthy" className={classes.mark} />
          )}
        </FlexRow>
        <Lines lines={changes} />
      </div>
      {hasDiff && (
        <Button
          size="small"
          aria-expanded={showsDiff}
          onClick={() => setShowsDiff(!showsDiff)}
        >
          Diff
        </Button>
      )}
      {canReturn && (
        <SmallButton onClick={onRollBack}>Roll back to this</SmallButton>
      )}
      {showsDiff && (
        <div className={classes.diff}>
          <Diff cluster={cluster} id={id} />
        </div>
      )}
    </li>
  );
}

function Headline({
  type,
  at,
  until,
  state,
  summary,
  count = 1,
}: HistoryEntry) {
  if (state) {
    const { level, text } = STATES[state];
    const word = type === 'rollout' ? `Rollout: ${text.toLowerCase()}` : text;
    return <Health level={level} text={word} detail={summary} />;
  }
  if (type === 'event') {
    const word = count > 1 ? `Warning, ${count} times` : 'Warning';
    return <Health level="warning" text={word} detail={summary} />;
  }
  if (until)
    return (
      <Health
        level="idle"
        text={`${summary} for ${formatDuration(Date.parse(until) - Date.parse(at))}`}
        detail="What came and went in that time is missing."
      />
    );
  return (
    <Prose>
      <strong>{summary}</strong>
    </Prose>
  );
}

function authorOf({ user, manager, gitRevision }: HistoryEntry) {
  if (user) return `by ${user} in the portal`;
  if (!manager) return undefined;
  const commit = gitRevision && shortened(gitRevision);
  return `by ${TOOLS.get(manager) ?? manager}${commit ? ` from ${commit}` : ''}`;
}

function Diff(input: { cluster: string; id: string }) {
  return (
    <WhenLoaded loaded={useQuery('getHistoryChange', input, ONCE)}>
      {({ before, after }) => (
        <DiffView label="What changed" before={before} after={after} />
      )}
    </WhenLoaded>
  );
}
