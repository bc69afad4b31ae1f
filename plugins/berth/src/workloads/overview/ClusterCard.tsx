import { uidOf, type Item } from '@berth/health';
import { useState, type ReactNode } from 'react';
import { makeStyles } from '@material-ui/core/styles';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import { ObjectTable } from '../../layout/ObjectTable';
import { SmallPrint } from '../../layout/SmallPrint';
import type { ClusterView } from '../diagnosis/ClusterView';
import { ObjectLink } from '../ObjectLink';
import { Panel } from '../../layout/Panel';
import { SECTIONS, type Section } from './sections';
import { TopologyGraph } from './TopologyGraph';

const PAGE_SIZE = 15;

const useStyles = makeStyles(theme => ({
  section: {
    marginTop: theme.spacing(3),
    '& th, & td': { padding: theme.spacing(0.75, 1.5) },
    '& td:first-child': { width: '28%' },
    '& td span': { fontSize: 'inherit' },
  },
  heading: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    marginBottom: theme.spacing(0.5),
    '& h3': { fontWeight: 'bold' },
  },
}));

/** `children` come above the objects. */
export function ClusterCard({
  view,
  children,
}: {
  view: ClusterView;
  children?: ReactNode;
}) {
  return (
    <Panel title={`On ${view.title}`} aside={view.outOfTouch}>
      {children}
      <TopologyGraph view={view} />
      {SECTIONS.map(section => (
        <SectionTable key={section.label} view={view} section={section} />
      ))}
    </Panel>
  );
}

function SectionTable({
  view,
  section: { label, itemsOf, columns },
}: {
  view: ClusterView;
  section: Section;
}) {
  const classes = useStyles();
  const [filter, setFilter] = useState('');
  const items = itemsOf(view.inventory);
  if (items.length === 0) return null;

  const wanted = filter.trim().toLowerCase();
  const rows = items
    .map(item => ({ item, key: uidOf(item), name: item.object.metadata.name }))
    .filter(
      ({ item, name }) =>
        !wanted ||
        `${name} ${item.object.metadata.namespace ?? ''} ${view.stateOf(item)?.text ?? ''}`
          .toLowerCase()
          .includes(wanted),
    );
  const cells = Object.entries(columns).map(([heading, cell]) => [
    heading,
    ({ item }: { item: Item }) => cell(item, view),
  ]);
  return (
    <div className={classes.section}>
      <div className={classes.heading}>
        <Typography variant="subtitle1" component="h3">
          {label} ({wanted && `${rows.length} of `}
          {items.length})
        </Typography>
        {(items.length > PAGE_SIZE || filter) && (
          <TextField
            type="search"
            placeholder="Name or state"
            inputProps={{ 'aria-label': `Filter ${label}` }}
            value={filter}
            onChange={event => setFilter(event.target.value)}
          />
        )}
      </div>
      <ObjectTable<(typeof rows)[number]>
        key={wanted}
        label={label}
        rows={rows}
        pageSize={PAGE_SIZE}
        columns={{
          Name: ({ item }) => (
            <>
              <ObjectLink view={view} item={item} />
              <SmallPrint>
                {[item.object.kind, item.object.metadata.namespace]
                  .filter(Boolean)
                  .join(' in ')}
              </SmallPrint>
            </>
          ),
          ...Object.fromEntries(cells),
        }}
      />
    </div>
  );
}
