import type {
  OperatorProblem,
  OperatorTroubleshooting,
} from '@berth/plugin-berth-common';
import { makeStyles } from '@material-ui/core/styles';
import { Health } from '../layout/Health';
import { Notice } from '../layout/Notice';
import { ObjectTable } from '../layout/ObjectTable';
import { Panel } from '../layout/Panel';

const useStyles = makeStyles(theme => ({
  words: {
    margin: theme.spacing(0.5, 0),
    overflowWrap: 'anywhere',
    whiteSpace: 'pre-line',
  },
  command: {
    display: 'block',
    margin: theme.spacing(0.5, 0),
    padding: theme.spacing(0.5, 1),
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.action.hover,
    font: '12px/1.5 monospace',
    overflowWrap: 'anywhere',
    userSelect: 'all',
  },
}));

const RESULTS = {
  passed: { level: 'ok', text: 'Passed' },
  failed: { level: 'broken', text: 'Failed' },
  unknown: { level: 'waiting', text: 'Unknown' },
} as const;

export function Command({ children }: { children: string }) {
  return <code className={useStyles().command}>{children}</code>;
}

export function ProblemNote({
  severity,
  title,
  cause,
  remedy,
  evidence,
  command,
}: OperatorProblem) {
  const classes = useStyles();
  return (
    <Notice severity={severity} title={title}>
      <p className={classes.words}>{cause}</p>
      {evidence && (
        <p className={classes.words}>
          <strong>The cluster says:</strong> {evidence}
        </p>
      )}
      <p className={classes.words}>
        <strong>Remedy:</strong> {remedy}
      </p>
      {command && <Command>{command}</Command>}
    </Notice>
  );
}

export function Troubleshooting({ problem, checks }: OperatorTroubleshooting) {
  return (
    <Panel title="Troubleshooting">
      <ProblemNote {...problem} />
      <ObjectTable
        label="Checks"
        rows={checks.map(check => ({ ...check, name: check.title }))}
        columns={{
          Check: ({ title }) => title,
          Result: ({ result, finding }) => (
            <Health {...RESULTS[result]} detail={finding} />
          ),
          'To see for yourself': ({ command }) => <Command>{command}</Command>,
        }}
      />
    </Panel>
  );
}
