import type { ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Alert, { type Color } from '@material-ui/lab/Alert';
import AlertTitle from '@material-ui/lab/AlertTitle';
import { Lines } from './Lines';

export function Notice({
  severity,
  title,
  action,
  lines,
  children,
}: {
  severity: Color;
  title: string;
  action?: ReactNode;
  /** Listed. If there are none, neither is the notice. */
  lines?: ReactNode[];
  children?: ReactNode;
}) {
  if (lines?.length === 0) return null;
  return (
    <Box mb={2}>
      <Alert severity={severity} action={action}>
        <AlertTitle>{title}</AlertTitle>
        {lines && <Lines lines={lines} />}
        {children}
      </Alert>
    </Box>
  );
}

/** Says why the user may not do something, if there is a reason. */
export function Refusal({ title, reason }: { title: string; reason?: string }) {
  if (!reason) return null;
  return (
    <Notice severity="info" title={title}>
      {reason}
    </Notice>
  );
}
