import { useId, useRef, useState, type FormEvent, type ReactNode } from 'react';
import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import Alert from '@material-ui/lab/Alert';
import { MainButton } from './ButtonLooks';
import { Stack } from './Stack';

/** Asks before one action. It closes on success, and shows a refusal. */
export function ConfirmDialog({
  title,
  confirmLabel,
  cancelLabel = 'Cancel',
  isReady = true,
  isTyped,
  about,
  maxWidth,
  run,
  onNext,
  actions,
  onClose,
  children,
}: {
  title: string;
  confirmLabel: string;
  cancelLabel?: string;
  isReady?: boolean;
  /** For input that the dialog cannot notice, as in a YAML editor. */
  isTyped?: boolean;
  /** A refusal is shown for as long as this stays the same. */
  about?: string;
  maxWidth?: 'md';
  /** Without it, there is nothing to confirm yet. */
  run?(): Promise<unknown>;
  /** Takes the place of `run` while there is a step before it. */
  onNext?(): void;
  /** More buttons. */
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}) {
  const id = useId();
  const [failure, setFailure] = useState<{ text: string; about?: string }>();
  // A stray click or Escape must not throw typed text away.
  const hadInput = useRef(false);
  const [isRunning, setRunning] = useState(false);
  // A second click can come before the button is drawn disabled.
  const inFlight = useRef(false);
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    // React would pass it on to the form of a dialog that this one is drawn in.
    event.stopPropagation();
    if (inFlight.current || !isReady || !run) return;
    if (onNext) {
      onNext();
      return;
    }
    inFlight.current = true;
    setRunning(true);
    try {
      await run();
      onClose();
    } catch (error) {
      setFailure({ text: (error as Error).message, about });
      inFlight.current = false;
      setRunning(false);
    }
  };
  return (
    <Dialog
      open
      fullWidth
      maxWidth={maxWidth}
      aria-labelledby={id}
      onClose={() => isTyped || hadInput.current || onClose()}
    >
      <form
        noValidate
        onSubmit={submit}
        onInput={() => {
          hadInput.current = true;
        }}
      >
        <DialogTitle id={id}>{title}</DialogTitle>
        <DialogContent>
          <Stack>
            {children}
            {failure && failure.about === about && (
              <Alert severity="error">{failure.text}</Alert>
            )}
          </Stack>
        </DialogContent>
        <DialogActions>
          <Button onClick={onClose}>{cancelLabel}</Button>
          {actions}
          <MainButton type="submit" disabled={isRunning || !isReady || !run}>
            {confirmLabel}
          </MainButton>
        </DialogActions>
      </form>
    </Dialog>
  );
}
