import { makeStyles } from '@material-ui/core/styles';

export const useFieldStyles = makeStyles(theme => ({
  // The theme's main red is too faint for small text.
  form: {
    '& label.Mui-error, & p.Mui-error, & label .Mui-error': {
      color:
        theme.palette.error[theme.palette.type === 'dark' ? 'light' : 'dark'],
    },
  },

  group: { margin: 0, padding: 0, border: 0, minWidth: 0 },
  legend: { padding: 0, ...theme.typography.subtitle2 },
  row: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: `${theme.spacing(1)}px`,
    marginTop: theme.spacing(1.5),
    '& > :not(button)': { flex: 1, minWidth: 0 },
    '& > button': { marginTop: 4 },
    [theme.breakpoints.down('xs')]: {
      flexWrap: 'wrap',
      rowGap: theme.spacing(1.5),
      '& > :not(button)': { minWidth: 120 },
    },
  },
  code: { fontFamily: 'monospace', fontSize: 13 },
  more: {
    padding: 0,
    border: 0,
    background: 'none',
    color: 'inherit',
    font: 'inherit',
    textDecoration: 'underline',
    cursor: 'pointer',
  },
}));
