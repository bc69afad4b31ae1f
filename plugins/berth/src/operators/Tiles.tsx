import Card from '@material-ui/core/Card';
import CardActionArea from '@material-ui/core/CardActionArea';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Link } from 'react-router-dom';
import { Muted, Prose } from '../layout/Prose';
import { LazyIcon, type IconSource } from './LazyIcon';

export interface Tile {
  to: string;
  title: string;
  byline: string;
  summary: string;
  footer: string;
  icon?: IconSource;
}

const useStyles = makeStyles(theme => ({
  grid: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(260px, 1fr))',
    gap: theme.spacing(2),
    margin: 0,
    padding: theme.spacing(1, 2, 2),
    listStyle: 'none',
  },
  tile: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'stretch',
    gap: theme.spacing(1),
    boxSizing: 'border-box',
    height: '100%',
    padding: theme.spacing(2),
    overflowWrap: 'anywhere',
  },
  head: { display: 'flex', alignItems: 'center', gap: theme.spacing(1.5) },
  summary: { flex: 1 },
}));

export function Tiles({ label, tiles }: { label: string; tiles: Tile[] }) {
  const classes = useStyles();
  return (
    <ul className={classes.grid} aria-label={label}>
      {tiles.map(({ to, title, byline, summary, footer, icon }) => (
        <Card key={to} component="li" variant="outlined">
          <CardActionArea
            component={Link}
            to={to}
            role="link"
            className={classes.tile}
          >
            <div className={classes.head}>
              <LazyIcon of={icon} />
              <div>
                <Typography variant="subtitle1" component="div">
                  <strong>{title}</strong>
                </Typography>
                <Muted>{byline}</Muted>
              </div>
            </div>
            <Prose className={classes.summary}>{summary}</Prose>
            <Typography variant="caption" color="textSecondary">
              {footer}
            </Typography>
          </CardActionArea>
        </Card>
      ))}
    </ul>
  );
}
