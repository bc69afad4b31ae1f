import type { HealthPage, HealthState } from '@berth/plugin-berth-common';
import Paper from '@material-ui/core/Paper';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Link } from 'react-router-dom';
import { HealthMark, STATES } from '../health/HealthMark';

const useStyles = makeStyles(theme => ({
  counts: {
    display: 'grid',
    gap: `${theme.spacing(1)}px`,
    gridTemplateColumns: 'repeat(auto-fit, minmax(140px, 1fr))',
    whiteSpace: 'nowrap',
    '& a': { display: 'block', padding: theme.spacing(1, 1.5) },
    '& a:hover': { background: theme.palette.action.hover },
  },
}));

/** How many things are in each state, summed over the clusters. Each leads to its list. */
export function StateCounts({
  counts,
  linkOf,
}: {
  counts: HealthPage['counts'][];
  linkOf(state: HealthState): string;
}) {
  return (
    <nav aria-label="By state" className={useStyles().counts}>
      {(Object.keys(STATES) as HealthState[]).map(state => (
        <Paper key={state}>
          <Link to={linkOf(state)}>
            <Typography variant="h5" component="div">
              {counts.reduce((sum, each) => sum + each[state], 0)}
            </Typography>
            <HealthMark state={state} />
          </Link>
        </Paper>
      ))}
    </nav>
  );
}
