import type { Theme } from '@material-ui/core/styles';
import { BOX } from './edgePath';

/** What the graphs have in common, for each one's own `makeStyles`. */
export function graphStyles(theme: Theme) {
  return {
    frame: {
      padding: theme.spacing(1),
      borderRadius: theme.shape.borderRadius,
      background: theme.palette.background.default,
      '& svg[id]': { display: 'block' },
    },
    node: {
      ...BOX,
      padding: theme.spacing(0, 1.25),
      border: `1px solid ${theme.palette.divider}`,
      borderRadius: 6,
      background: theme.palette.background.paper,
      fontFamily: theme.typography.fontFamily,
      '& > *': {
        overflow: 'hidden',
        textOverflow: 'ellipsis',
        whiteSpace: 'nowrap',
        fontSize: 12,
        '& svg': { fontSize: 16 },
      },
    },
    edge: {
      fill: 'none',
      stroke: theme.palette.text.secondary,
      strokeWidth: 1.5,
    },
  };
}
