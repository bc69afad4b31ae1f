import { makeStyles } from '@material-ui/core/styles';

/** The theme breaks a cell anywhere, so one long message would split the short words beside it. */
export const useTableStyles = makeStyles({
  wholeWords: {
    '& th, & td': { wordBreak: 'normal' },
    '& td p': { overflowWrap: 'anywhere' },
  },
});
