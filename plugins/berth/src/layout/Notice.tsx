import type { ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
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
  /** A button beside it, if there is something to call. */
  action?: [label: string, act: (() => unknown) | undefined];
  /** Listed. If there are none, neither is the notice. */
  lines?: ReactNode[];
  children?: ReactNode;
}) {
  if (lines?.length === 0) return null;
  const [label, act] = action ?? [];
  const button = act && (
    <Button color="inherit" onClick={() => act()}>
      {label}
    </Button>
  );
  return (
    <Box mb={2}>
      <Alert severity={severity} action={button}>
        <AlertTitle>{title}</AlertTitle>
        {lines && <Lines lines={lines} />}
        {children}
      </Alert>
    </Box>
  );
}

type ReasonProps = { title: string; reason?: string | { message: string } };

/** A notice that is drawn only while it has a reason. */
function noticeOf(severity: Color) {
  return function Reason({ title, reason }: ReasonProps) {
    if (!reason) return null;
    return (
      <Notice severity={severity} title={title}>
        {typeof reason === 'string' ? reason : reason.message}
      </Notice>
    );
  };
}

/** Says why the user may not do something. */
export const Refusal = noticeOf('info');
export const Caution = noticeOf('warning');
export const Failure = noticeOf('error');
