import type { ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { Prose } from './Prose';
import { Stack } from './Stack';

export function Panel({
  title,
  aside,
  intro,
  stacked,
  children,
}: {
  title: string;
  aside?: ReactNode;
  /** A paragraph above the content. */
  intro?: string;
  /** Sets its children apart, as a `Stack` does. */
  stacked?: boolean;
  children: ReactNode;
}) {
  return (
    <Paper component="section" aria-label={title}>
      <Box p={2} style={{ overflowWrap: 'break-word' }}>
        <Box
          display="flex"
          justifyContent="space-between"
          alignItems="baseline"
          flexWrap="wrap"
          gridColumnGap={16}
          mb={1}
        >
          <Typography variant="h6" component="h2">
            {title}
          </Typography>
          <Typography variant="body2" color="textSecondary" component="div">
            {aside}
          </Typography>
        </Box>
        {intro && <Prose paragraph>{intro}</Prose>}
        {stacked ? <Stack>{children}</Stack> : children}
      </Box>
    </Paper>
  );
}
