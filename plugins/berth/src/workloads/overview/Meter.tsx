import { type Item, formatBytes, formatCores } from '@berth/health';
import type { ReactNode } from 'react';
import { makeStyles } from '@material-ui/core/styles';
import type { PodUsage } from '@berth/plugin-berth-common';
import type { ClusterView } from '../diagnosis/ClusterView';
import { usageOf } from '../objects/usage';

const NEARLY_FULL = 0.9;

const useStyles = makeStyles(theme => ({
  meter: { minWidth: 110, maxWidth: 240, whiteSpace: 'nowrap' },
  track: {
    height: 4,
    margin: '2px 0',
    borderRadius: 2,
    overflow: 'hidden',
    background: theme.palette.divider,
  },
  fill: { height: '100%', background: theme.palette.primary.main },
  full: { height: '100%', background: theme.palette.error.main },
  note: { fontSize: 12, color: theme.palette.text.secondary },
}));

/** A figure over a bar. The bar only repeats what the words say. */
export function Meter({
  text,
  share,
  note,
  isCapped = true,
}: {
  text: string;
  share?: number;
  note?: ReactNode;
  /** Whether a full bar means that there is no more to be had. */
  isCapped?: boolean;
}) {
  const classes = useStyles();
  return (
    <div className={classes.meter}>
      {text}
      {share !== undefined && (
        <div className={classes.track}>
          <div
            className={
              isCapped && share >= NEARLY_FULL ? classes.full : classes.fill
            }
            style={{ width: `${Math.min(100, 100 * share)}%` }}
          />
        </div>
      )}
      {note && <div className={classes.note}>{note}</div>}
    </div>
  );
}

/** What the object's pods use, against their requests and limits. */
export function UsageMeter({
  view,
  item,
  resource,
}: {
  view: ClusterView;
  item: Item;
  resource: keyof PodUsage;
}) {
  const pods = view.inventory.podsOf(item);
  const { used, request, limit, partial } = usageOf(pods, view.usage, resource);
  if ((used ?? request ?? limit) === undefined) return <>–</>;
  const format = resource === 'cpu' ? formatCores : formatBytes;
  const bound = (name: string, amount?: number) =>
    amount ? `${name} ${format(amount)}` : `no ${name}`;
  const scope = partial ? ` in ${partial.measured} of ${partial.of} pods` : '';
  const scale = limit || request;
  return (
    <Meter
      text={used === undefined ? 'No metrics' : format(used) + scope}
      share={used !== undefined && scale ? used / scale : undefined}
      isCapped={Boolean(limit)}
      note={`${bound('request', request)}, ${bound('limit', limit)}`}
    />
  );
}
