import type { ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Alert, { type Color } from '@material-ui/lab/Alert';
import AlertTitle from '@material-ui/lab/AlertTitle';

export function Notice({
  severity,
  title,
  children,
}: {
  severity: Color;
  title: string;
  children?: ReactNode;
}) {
  return (
    <Box mb={2}>
      <Alert severity={severity}>
        <AlertTitle>{title}</AlertTitle>
        {children}
      </Alert>
    </Box>
  );
}
