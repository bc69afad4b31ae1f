import { useEffect, useId, useState, type ReactNode } from 'react';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import ChevronRightIcon from '@material-ui/icons/ChevronRight';
import ExpandMoreIcon from '@material-ui/icons/ExpandMore';

const useStyles = makeStyles(theme => ({
  fold: {
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
  },
  head: {
    width: '100%',
    justifyContent: 'flex-start',
    gap: `${theme.spacing(1)}px`,
    padding: theme.spacing(1),
    textAlign: 'left',
    '&:focus-visible': { outline: `2px solid ${theme.palette.primary.main}` },
  },
  note: { marginLeft: 'auto' },
  body: { padding: theme.spacing(1, 2, 2) },
}));

/** A titled part of a page. Its content is first drawn when it is unfolded, and then keeps its state. */
export function Fold({
  title,
  note,
  open = false,
  reveal = 0,
  children,
}: {
  title: string;
  /** A few words on what is inside. */
  note?: string;
  /** Whether it starts unfolded. */
  open?: boolean;
  /** It unfolds whenever this becomes another number above 0. */
  reveal?: number;
  children: ReactNode;
}) {
  const classes = useStyles();
  const id = useId();
  const [state, setState] = useState(open || reveal > 0 ? 'open' : 'unseen');
  useEffect(() => {
    if (reveal > 0) setState('open');
  }, [reveal]);
  const isOpen = state === 'open';
  return (
    <div className={classes.fold} role="group" aria-labelledby={id}>
      <ButtonBase
        className={classes.head}
        disableRipple
        aria-expanded={isOpen}
        onClick={() => setState(isOpen ? 'closed' : 'open')}
      >
        {isOpen ? <ExpandMoreIcon /> : <ChevronRightIcon />}
        <Typography id={id} variant="subtitle2" component="span">
          {title}
        </Typography>
        {note && (
          <Typography variant="caption" className={classes.note}>
            {note}
          </Typography>
        )}
      </ButtonBase>
      {state !== 'unseen' && (
        <div className={classes.body} hidden={!isOpen}>
          {children}
        </div>
      )}
    </div>
  );
}
