import {
  applicationState,
  entrancesOf,
  isApplication,
  statusOf,
  uidOf,
  counted,
} from '@berth/health';
import { Fragment } from 'react';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Health } from '../../layout/Health';
import { Muted } from '../../layout/Prose';
import type { ClusterView } from '../diagnosis/ClusterView';
import { ObjectLink } from '../ObjectLink';
import { OuterLink } from '../OuterLink';
import { Lines } from '../../layout/Lines';

const useStyles = makeStyles(theme => ({
  application: {
    marginBottom: theme.spacing(2),
    paddingBottom: theme.spacing(2),
    borderBottom: `1px solid ${theme.palette.divider}`,
    '& h3': { fontWeight: 'bold' },
    '& details': { ...theme.typography.body2, marginTop: theme.spacing(1) },
    '& summary': { cursor: 'pointer' },
  },
}));

/** What each Application says of itself, to go above the objects that it made. */
export function ApplicationStatus({ view }: { view: ClusterView }) {
  const classes = useStyles();
  const applications = view.inventory
    .all('customresources')
    .filter(isApplication);
  return applications.map(item => {
    const { name, namespace } = item.object.metadata;
    const { hostnames = [], warnings = [] } = statusOf(item);
    const state = applicationState(item);
    return (
      <div
        key={uidOf(item)}
        role="group"
        aria-label={`Application ${name} in ${namespace}`}
        className={classes.application}
      >
        <Typography variant="subtitle1" component="h3">
          Application <ObjectLink view={view} item={item} /> in {namespace}
        </Typography>
        {/* Whether it works is for the line above to say, which knows the way to the pods too. */}
        <Health
          {...state}
          text={state.level === 'ok' ? 'Applied' : state.text}
        />
        {hostnames.length > 0 && (
          <Muted>
            Hostnames:
            {entrancesOf(item).map(({ url, host }) => (
              <Fragment key={host}>
                {' '}
                <OuterLink href={url}>{host}</OuterLink>
              </Fragment>
            ))}
          </Muted>
        )}
        {warnings.length > 0 && (
          <details>
            <summary>{counted(warnings.length, 'warning')}</summary>
            <Lines lines={warnings.map(({ message }) => message)} />
          </details>
        )}
      </div>
    );
  });
}
