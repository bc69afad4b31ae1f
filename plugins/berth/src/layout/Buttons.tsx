import { useId, useState, type ReactNode } from 'react';
import type { Ability } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { useNavigate } from 'react-router-dom';
import { FlexRow } from './FlexRow';

interface GuardedButtonProps {
  label: string;
  /** Absent while it is not known. */
  ability?: Ability;
  /** A page to go to, in place of `onClick`. */
  to?: string;
  /** Draws a dialog to open, in place of `onClick`. */
  dialog?(onClose: () => void): ReactNode;
  onClick?(): void;
}

export function allowedIf(condition: unknown, otherwise: string): Ability {
  return condition ? { allowed: true } : { allowed: false, reason: otherwise };
}

/** The first is the main one. One that may not be used is disabled, and the reason stands below. */
export function Buttons({ buttons }: { buttons: GuardedButtonProps[] }) {
  const id = useId();
  const navigate = useNavigate();
  const [opened, open] = useState<string>();
  const reasons = [
    ...new Set(buttons.flatMap(({ ability }) => ability?.reason ?? [])),
  ];
  const refusedFor = (reason: string) =>
    buttons
      .filter(({ ability }) => ability?.reason === reason)
      .map(({ label }) => label);
  return (
    <div>
      <FlexRow gridGap={8}>
        {buttons.map(({ label, ability, to, onClick }, at) => (
          <Button
            // Pause becomes Resume, and keeps the focus.
            key={at}
            variant={at === 0 ? 'contained' : 'outlined'}
            color={at === 0 ? 'primary' : 'default'}
            disabled={!ability?.allowed}
            aria-describedby={
              ability?.reason && id + reasons.indexOf(ability.reason)
            }
            onClick={onClick ?? (() => (to ? navigate(to) : open(label)))}
          >
            {label}
          </Button>
        ))}
      </FlexRow>
      {reasons.map((reason, at) => (
        <Box key={reason} mt={0.5}>
          <Typography variant="caption">
            {buttons.length > 1 && `${refusedFor(reason).join(', ')}: `}
            <span id={id + at}>{reason}</span>
          </Typography>
        </Box>
      ))}
      {buttons
        .find(({ label }) => label === opened)
        ?.dialog?.(() => open(undefined))}
    </div>
  );
}

/** One such button by itself. */
export function GuardedButton(button: GuardedButtonProps) {
  return <Buttons buttons={[button]} />;
}
