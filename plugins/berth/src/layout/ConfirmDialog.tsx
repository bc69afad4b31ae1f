import { useId, useRef, useState, type FormEvent, type ReactNode } from 'react';
import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import Alert from '@material-ui/lab/Alert';

/** Asks before one action. It closes on success, and shows a refusal. */
export function ConfirmDialog({
  title,
  confirmLabel,
  isReady = true,
  run,
  onClose,
  children,
}: {
  title: string;
  confirmLabel: string;
  isReady?: boolean;
  run(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}) {
  const id = useId();
  const [failure, setFailure] = useState<string>();
  const [isRunning, setRunning] = useState(false);
  // A second click can come before the button is drawn disabled.
  const inFlight = useRef(false);
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (inFlight.current || !isReady) return;
    inFlight.current = true;
    setRunning(true);
    try {
      await run();
      onClose();
    } catch (error) {
      setFailure((error as Error).message);
      inFlight.current = false;
      setRunning(false);
    }
  };
  return (
    <Dialog open fullWidth aria-labelledby={id} onClose={onClose}>
      <form noValidate onSubmit={submit}>
        <DialogTitle id={id}>{title}</DialogTitle>
        <DialogContent style={{ display: 'grid', gap: 16 }}>
          {children}
          {failure && <Alert severity="error">{failure}</Alert>}
        </DialogContent>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="contained"
            color="primary"
            disabled={isRunning || !isReady}
          >
            {confirmLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
