import Typography from '@material-ui/core/Typography';
import type { ReactNode } from 'react';

/** A line of small print, as below a name in a table. */
export function SmallPrint({ children }: { children?: ReactNode }) {
  if (!children) return null;
  return (
    <Typography variant="caption" component="p" color="textSecondary">
      {children}
    </Typography>
  );
}
