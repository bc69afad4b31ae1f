import { type Diagnosis, uidOf } from '@berth/health';
import { useContext } from 'react';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Health } from '../layout/Health';
import type { ClusterView } from './diagnosis/ClusterView';
import { ObjectLink } from './ObjectLink';
import { SelectContext } from './Selection';

const useStyles = makeStyles(theme => ({
  note: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: theme.spacing(2),
    padding: theme.spacing(1.5, 0),
    borderTop: `1px solid ${theme.palette.divider}`,
  },
  words: { flex: 1, minWidth: 0, overflowWrap: 'anywhere' },
  heading: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    gap: theme.spacing(0, 2),
    marginBottom: theme.spacing(0.5),
  },
  evidence: {
    margin: theme.spacing(1, 0, 0),
    padding: theme.spacing(0.5, 1),
    maxHeight: 96,
    overflowY: 'auto',
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.action.hover,
    color: theme.palette.text.secondary,
    font: '12px/1.5 monospace',
    whiteSpace: 'pre-wrap',
  },
}));

/** A list item: what is wrong, where, why, and what to do. */
export function DiagnosisNote({
  view,
  diagnosis: { level, title, cause, nextStep, evidence, log, subject, pods },
}: {
  view: ClusterView;
  diagnosis: Diagnosis;
}) {
  const classes = useStyles();
  const select = useContext(SelectContext);
  const { kind, metadata } = subject.object;
  const place = [view.title, metadata.namespace].filter(Boolean).join(' / ');
  const total = view.inventory.podsOf(subject).length;
  const share =
    pods.length > 0 && total > 1 ? `, ${pods.length} of ${total} pods` : '';
  return (
    <li className={classes.note}>
      <div className={classes.words}>
        <div className={classes.heading}>
          <Health level={level} text={title} />
          <Typography variant="body2" color="textSecondary">
            {kind} <ObjectLink view={view} item={subject} /> in {place}
            {share}
          </Typography>
        </div>
        <Typography variant="body2">{cause}</Typography>
        <Typography variant="body2">
          <strong>Next step:</strong> {nextStep}
        </Typography>
        {evidence && <pre className={classes.evidence}>{evidence}</pre>}
      </div>
      {pods.length > 0 && (
        <Button
          size="small"
          variant="outlined"
          onClick={() =>
            select({ cluster: view.cluster.name, uid: uidOf(pods[0]), log })
          }
        >
          {log ? 'Show log' : 'Show pod'}
        </Button>
      )}
    </li>
  );
}

export function keyOfDiagnosis({ subject, title, log }: Diagnosis): string {
  return `${uidOf(subject)} ${title} ${log?.container}`;
}
