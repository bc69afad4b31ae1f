import { makeStyles } from '@material-ui/core/styles';

/** A scrolling block of text that fills the drawer. */
export const useCodeStyles = makeStyles(theme => ({
  code: {
    flex: 1,
    minHeight: 120,
    margin: 0,
    padding: theme.spacing(1, 1.5),
    overflow: 'auto',
    borderRadius: theme.shape.borderRadius,
    border: `1px solid ${theme.palette.divider}`,
    background: theme.palette.background.default,
    font: '12px/18px monospace',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
    '& > div': { minHeight: 18 },
  },
}));
