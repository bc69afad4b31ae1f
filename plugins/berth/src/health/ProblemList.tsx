import { useState, type ReactNode } from 'react';
import type { HealthProblem } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { Onset } from '../history/Onset';
import { RollbackDialog } from '../history/RollbackDialog';
import { SmallButton } from '../layout/ButtonLooks';
import { FlexRow } from '../layout/FlexRow';
import { Health } from '../layout/Health';
import { Muted, Prose } from '../layout/Prose';
import type { UserTokens } from '../workloads/stream/useUserTokens';
import { DeletePodButton } from './DeletePodButton';
import { MissingConfigButton } from './MissingConfigButton';

const FIRST = 6;
const MORE = 25;

const useStyles = makeStyles(theme => ({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  note: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'flex-start',
    gap: theme.spacing(1, 2),
    padding: theme.spacing(1.5, 0),
    borderTop: `1px solid ${theme.palette.divider}`,
  },
  words: { flex: '1 1 280px', minWidth: 0, overflowWrap: 'anywhere' },
  quote: {
    margin: theme.spacing(1, 0, 0),
    padding: theme.spacing(0.5, 1),
    maxHeight: 160,
    overflowY: 'auto',
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.action.hover,
    font: '12px/1.5 monospace',
    whiteSpace: 'pre-wrap',
  },
}));

export interface ProblemActions {
  /** With them, a remedy gets its button. */
  tokens?: Pick<UserTokens, 'headersFor'>;
  /** Draws the name of the problem's object, as a link for example. */
  nameOf?(problem: HealthProblem): ReactNode;
  /** Gives what opens the first pod, on its log if the problem names one, or nothing if it cannot be opened. */
  openerOf?(problem: HealthProblem): (() => void) | undefined;
}

/** What is wrong, where, why, and what to do. */
export function ProblemList({
  problems,
  ...actions
}: ProblemActions & { problems: HealthProblem[] }) {
  const classes = useStyles();
  const [shown, setShown] = useState(FIRST);
  // The dialog stays while the problems come and go.
  const [rollback, setRollback] = useState<{ cluster: string; id: string }>();
  return (
    <>
      {problems.length > 0 && (
        <ul className={classes.list} aria-label="Problems">
          {problems.slice(0, shown).map(problem => (
            <Problem
              key={keyOf(problem)}
              problem={problem}
              onRollBack={id => setRollback({ cluster: problem.cluster, id })}
              {...actions}
            />
          ))}
        </ul>
      )}
      {problems.length > shown && (
        <Button color="primary" onClick={() => setShown(shown + MORE)}>
          Show {Math.min(MORE, problems.length - shown)} more
        </Button>
      )}
      {rollback && (
        <RollbackDialog {...rollback} onClose={() => setRollback(undefined)} />
      )}
    </>
  );
}

function keyOf({ cluster, object, title, cause, log }: HealthProblem): string {
  // A crash's cause changes with each restart, which must not close its dialog.
  return `${cluster} ${object.uid} ${title} ${log?.container ?? cause}`;
}

function Problem({
  problem,
  tokens,
  nameOf = ({ object }) => object.name,
  openerOf,
  onRollBack,
}: ProblemActions & { problem: HealthProblem; onRollBack(id: string): void }) {
  const classes = useStyles();
  const { cluster, object, evidence, log, pods, podCount } = problem;
  const open = pods.length > 0 && openerOf?.(problem);
  return (
    <li className={classes.note}>
      <div className={classes.words}>
        <FlexRow alignItems="baseline" gridGap="0 16px" mb={0.5}>
          <Health level={problem.level} text={problem.title} />
          <Muted>
            {object.kind} {nameOf(problem)} in{' '}
            {[cluster, object.namespace].filter(Boolean).join(' / ')}
            {podCount > 1 && `, ${podCount} pods`}
          </Muted>
        </FlexRow>
        <Prose>{problem.cause}</Prose>
        <Prose>
          <strong>Next step:</strong> {problem.nextStep}
        </Prose>
        <Onset problem={problem} onRollBack={onRollBack} />
        {evidence && !log?.lines?.join('\n').includes(evidence) && (
          <pre className={classes.quote}>{evidence}</pre>
        )}
        {log?.lines && log.lines.length > 0 && (
          <pre
            role="group"
            aria-label={`The last lines that ${log.container} logged`}
            className={classes.quote}
          >
            {log.lines.join('\n')}
          </pre>
        )}
      </div>
      {open && (
        <SmallButton onClick={open}>
          {log ? 'Show log' : 'Show pod'}
        </SmallButton>
      )}
      {tokens && problem.missing && <MissingConfigButton {...problem} />}
      {tokens && problem.remedy === 'deletePod' && (
        <DeletePodButton
          key={pods[0]}
          pod={{ cluster, namespace: object.namespace!, name: pods[0] }}
          headers={tokens.headersFor(cluster)}
        />
      )}
    </li>
  );
}
