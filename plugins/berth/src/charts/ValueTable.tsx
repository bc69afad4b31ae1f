import { Fragment } from 'react';
import { describeLayer } from '@berth/manifests';
import type { AppSetting, RouteInput } from '@berth/plugin-berth-common';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { PagedTable } from '../layout/PagedTable';
import { ROLES } from './wording';

const useStyles = makeStyles(theme => ({
  code: { fontFamily: 'monospace', overflowWrap: 'anywhere' },
  key: { fontFamily: 'monospace', overflowWrap: 'break-word' },
  // Four columns do not fit a phone, so each row becomes a block of lines.
  stacked: {
    [theme.breakpoints.down('xs')]: {
      '& thead': { display: 'none' },
      '& table, & tbody, & tr, & td': { display: 'block' },
      '& tr': { padding: theme.spacing(1, 0) },
      '& td': { border: 0, padding: theme.spacing(0, 1) },
      '& td:first-child': { fontWeight: 'bold' },
    },
  },
  origin: { color: theme.palette.text.secondary, display: 'inline-block' },
  list: { margin: 0, padding: 0, listStyle: 'none', lineHeight: 1.5 },
}));

export function ValueTable({
  route,
  address,
  isBroken,
}: {
  route: 'listAppValues' | 'listHelmReleaseValues';
  address: RouteInput<'getApp'>;
  isBroken: boolean;
}) {
  const classes = useStyles();
  return (
    <div className={classes.stacked}>
      <PagedTable
        label="Merged values"
        route={route}
        input={address}
        pageSize={100}
        columns={{
          Key: ({ name }) => (
            <span className={classes.key}>
              {name.split(/(?<=[./])/).map((part, at) => (
                <Fragment key={at}>
                  {part}
                  <wbr />
                </Fragment>
              ))}
            </span>
          ),
          Value: ({ value }) => <span className={classes.code}>{value}</span>,
          'Set by': value => <Origin {...value} />,
          Overrode: ({ name, overrode, overrodeCount }) => (
            <ul className={classes.list}>
              {overrode.map((lost, index) => (
                <li key={index}>
                  <del className={classes.code}>
                    {lost.name === name
                      ? lost.value
                      : `${lost.name}: ${lost.value}`}
                  </del>{' '}
                  from <Origin {...lost} />
                </li>
              ))}
              {overrodeCount > overrode.length && (
                <li>and {overrodeCount - overrode.length} more</li>
              )}
            </ul>
          ),
        }}
        empty={
          <Typography>
            {isBroken
              ? 'Nothing is merged until the broken layer is mended.'
              : 'No layer sets a value.'}
          </Typography>
        }
      />
    </div>
  );
}

function Origin({ layer, line }: AppSetting) {
  const classes = useStyles();
  return (
    <span title={describeLayer(layer)}>
      {layer.name}{' '}
      <span className={classes.origin}>
        ({ROLES[layer.role].toLowerCase()}
        {layer.kind === 'Secret' && ' Secret'}
        {layer.role !== 'inline' && `, line ${line}`})
      </span>
    </span>
  );
}
