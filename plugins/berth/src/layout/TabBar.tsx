import { makeStyles } from '@material-ui/core/styles';
import Tabs from '@material-ui/core/Tabs';
import type { ComponentProps } from 'react';

const useStyles = makeStyles(theme => ({
  // Backstage's own hover colours are made for a light theme.
  bar: {
    '& [role=tab]:hover': {
      background: theme.palette.action.hover,
      color: 'inherit',
    },
  },
}));

/** It scrolls where its tabs do not fit. */
export function TabBar(props: ComponentProps<typeof Tabs>) {
  return (
    <Tabs
      variant="scrollable"
      scrollButtons="off"
      indicatorColor="primary"
      className={useStyles().bar}
      {...props}
    />
  );
}
