import type { ReactNode } from 'react';
import Grid from '@material-ui/core/Grid';

const STACK = {
  display: 'grid',
  gap: 16,
  gridTemplateColumns: 'minmax(0, 1fr)',
  alignContent: 'start',
};

/** Two stacks of panels, one below the other on a narrow screen. */
export function Columns({ main, side }: { main: ReactNode; side: ReactNode }) {
  return (
    <Grid container spacing={2}>
      <Grid item xs={12} md={7} style={STACK}>
        {main}
      </Grid>
      <Grid item xs={12} md={5} style={STACK}>
        {side}
      </Grid>
    </Grid>
  );
}
