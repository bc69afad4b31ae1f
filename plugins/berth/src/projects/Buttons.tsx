import { useId } from 'react';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import type { Ability } from '@berth/plugin-berth-common';

export interface GuardedButton {
  label: string;
  ability: Ability;
  onClick(): void;
}

/** The first is the main one. One that may not be used is disabled, and the reason stands below. */
export function Buttons({ buttons }: { buttons: GuardedButton[] }) {
  const id = useId();
  const reasons = [
    ...new Set(buttons.flatMap(({ ability }) => ability.reason ?? [])),
  ];
  return (
    <div>
      <Box display="flex" flexWrap="wrap" gridGap={8}>
        {buttons.map(({ label, ability: { allowed, reason }, onClick }, at) => (
          <Button
            key={label}
            variant={at === 0 ? 'contained' : 'outlined'}
            color={at === 0 ? 'primary' : 'default'}
            disabled={!allowed}
            aria-describedby={reason && id + reasons.indexOf(reason)}
            onClick={onClick}
          >
            {label}
          </Button>
        ))}
      </Box>
      {reasons.map((reason, at) => (
        <Box key={reason} mt={0.5}>
          <Typography id={id + at} variant="caption">
            {reason}
          </Typography>
        </Box>
      ))}
    </div>
  );
}
