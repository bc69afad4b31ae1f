import { memo, useMemo } from 'react';
import {
  DependencyGraph,
  DependencyGraphTypes,
  Link,
} from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import type { Call, Party } from '@berth/plugin-berth-common';
import { Health, type HealthReport } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';
import { BOX, edgePath, GAP } from '../../workloads/overview/edgePath';
import { Panel } from '../../workloads/overview/Panel';
import { usePages, type Address } from '../paths';

/** The table has the rest. */
const MAX_DRAWN = 24;

const VERDICTS: Record<Call['verdict'], HealthReport> = {
  allowed: { level: 'ok', text: 'Allowed' },
  blocked: { level: 'broken', text: 'Blocked' },
  unknown: { level: 'waiting', text: 'Not known' },
};

const useStyles = makeStyles(theme => ({
  frame: {
    marginBottom: theme.spacing(1),
    padding: theme.spacing(1),
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.background.default,
    '& svg[id]': { display: 'block' },
  },
  node: {
    ...BOX,
    fontFamily: theme.typography.fontFamily,
    boxSizing: 'border-box',
    display: 'grid',
    alignContent: 'center',
    padding: theme.spacing(0, 1.25),
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: 6,
    background: theme.palette.background.paper,
    '& > *': {
      overflow: 'hidden',
      textOverflow: 'ellipsis',
      whiteSpace: 'nowrap',
      fontSize: 12,
    },
    '& svg': { fontSize: 16 },
  },
  edge: {
    fill: 'none',
    stroke: theme.palette.text.secondary,
    strokeWidth: 1.5,
    '&[data-verdict=blocked]': { stroke: theme.palette.error.main },
    '&:not([data-verdict=allowed])': { strokeDasharray: '4 4' },
  },
}));

function placeOf({ kind, namespace }: Party): string {
  if (kind === 'Host') return 'Outside the cluster';
  return kind === 'Unknown' ? `In ${namespace}` : `${kind} in ${namespace}`;
}

/** Who may call whom, by the access policies of both ends. */
export function Calls({ address, calls }: { address: Address; calls: Call[] }) {
  const pages = usePages();
  const nameOf = ({ kind, name, namespace = '' }: Party) =>
    kind === 'Host' || kind === 'Unknown' ? (
      name
    ) : (
      <Link
        to={pages.detail({ cluster: address.cluster, kind, namespace, name })}
      >
        {name}
      </Link>
    );
  if (calls.length === 0) {
    return (
      <Panel title="Who may call whom">
        <Typography variant="body2">
          No access rule or hostname that you may see leads to or from it.
        </Typography>
      </Panel>
    );
  }
  const end = ({ party, direction }: Call, side: Call['direction']) =>
    direction === side ? (
      <>
        {nameOf(party)}
        <Typography variant="caption" component="div" color="textSecondary">
          {placeOf(party)}
        </Typography>
      </>
    ) : (
      address.name
    );
  return (
    <Panel title="Who may call whom">
      {/* Passed as text, so that the graph is laid out again only when it would look different. */}
      <Graph json={JSON.stringify([address, calls.slice(0, MAX_DRAWN)])} />
      <ObjectTable
        label="Calls"
        pageSize={15}
        rows={calls.map((call, index) => ({ ...call, name: `${index}` }))}
        columns={{
          From: call => end(call, 'in'),
          To: call => end(call, 'out'),
          Traffic: ({ verdict, note }) => (
            <Health {...VERDICTS[verdict]} detail={note} />
          ),
        }}
      />
    </Panel>
  );
}

type Verdict = Partial<Pick<Call, 'verdict'>>;

const Graph = memo(({ json }: { json: string }) => {
  const classes = useStyles();
  const { nodes, edges } = useMemo(() => {
    const [self, calls]: [Party, Call[]] = JSON.parse(json);
    return {
      nodes: [
        { id: 'self', party: self },
        ...calls.map((call, index) => ({ id: `${index}`, ...call })),
      ],
      edges: calls.map(({ direction, verdict }, index) => ({
        from: direction === 'in' ? `${index}` : 'self',
        to: direction === 'in' ? 'self' : `${index}`,
        verdict,
      })),
    };
  }, [json]);
  return (
    <div
      role="img"
      aria-label="The calls of the table, from left to right"
      className={classes.frame}
    >
      <DependencyGraph<{ party: Party } & Verdict, Verdict>
        nodes={nodes}
        edges={edges}
        direction={DependencyGraphTypes.Direction.LEFT_RIGHT}
        nodeMargin={10}
        rankMargin={GAP}
        zoom="disabled"
        allowFullscreen={false}
        renderEdge={({ edge: { points = [], verdict }, id }) =>
          points.length > 2 && (
            <path
              key={`${id.v} ${id.w}`}
              className={classes.edge}
              data-verdict={verdict}
              d={edgePath(points)}
            />
          )
        }
        renderNode={({ node: { party, verdict } }) => (
          <foreignObject {...BOX}>
            <div className={classes.node}>
              <span>{placeOf(party)}</span>
              <b>{party.name}</b>
              {verdict && <Health {...VERDICTS[verdict]} />}
            </div>
          </foreignObject>
        )}
      />
    </div>
  );
});
