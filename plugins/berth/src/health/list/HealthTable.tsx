import type { HealthItem } from '@berth/plugin-berth-common';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { describeSchedule } from '../../applications/describeSchedule';
import { ObjectTable } from '../../layout/ObjectTable';
import { SmallPrint } from '../../layout/SmallPrint';
import { outerLinks } from '../../workloads/OuterLink';
import { HealthMark } from '../HealthMark';
import { ItemLink } from '../ItemLink';
import { keyOfItem, kindOf, teamOf } from './wording';

const useStyles = makeStyles(theme => ({
  table: {
    '& td': { verticalAlign: 'top' },
    '& [data-health]': { whiteSpace: 'nowrap' },
    // On a phone each row becomes a card, so that its state is never off the screen.
    [theme.breakpoints.down('xs')]: {
      '& thead, & td:empty': { display: 'none' },
      '& table, & tbody, & tr, & td': { display: 'block' },
      '& tr': { padding: theme.spacing(1, 0) },
      '& table td': { border: 0, paddingTop: 2, paddingBottom: 2 },
    },
  },
}));

export function HealthTable({
  label,
  items,
  inProject,
}: {
  label: string;
  items: HealthItem[];
  /** Leaves out what the project's page says already: the cluster, the team and the causes. */
  inProject?: boolean;
}) {
  return (
    <div className={useStyles().table}>
      <ObjectTable
        label={label}
        rows={items.map(item => ({ ...item, key: keyOfItem(item) }))}
        columns={{
          Name: item => (
            <>
              <ItemLink {...item} />
              <SmallPrint>{kindOf(item)}</SmallPrint>
            </>
          ),
          Health: ({ state, summary, problems: [worst] }) => (
            <>
              <HealthMark state={state} />
              <SmallPrint>
                {worst && !inProject ? worst.cause : summary}
              </SmallPrint>
            </>
          ),
          Where: ({ cluster, object: { namespace }, team }) => (
            <div style={{ whiteSpace: 'nowrap' }}>
              {namespace}
              <SmallPrint>
                {!inProject && (team ? `${cluster}, ${teamOf(team)}` : cluster)}
              </SmallPrint>
            </div>
          ),
          Runs: ({ version, schedule, addresses }) => (
            <>
              {version && (
                <Typography variant="inherit" component="p" title={version}>
                  {version.split('/').at(-1)}
                </Typography>
              )}
              <SmallPrint>{describeSchedule(schedule) ?? schedule}</SmallPrint>
              {outerLinks(addresses)}
            </>
          ),
        }}
      />
    </div>
  );
}
