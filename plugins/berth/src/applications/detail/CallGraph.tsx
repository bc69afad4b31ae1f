import type { HealthReport } from '@berth/health';
import { memo, useMemo } from 'react';
import {
  DependencyGraph,
  DependencyGraphTypes,
} from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import type { Call, Party } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { BOX, edgePath, GAP } from '../../workloads/overview/edgePath';
import { graphStyles } from '../../workloads/overview/graphStyles';

export const VERDICTS: Record<Call['verdict'], HealthReport> = {
  allowed: { level: 'ok', text: 'Allowed' },
  blocked: { level: 'broken', text: 'Blocked' },
  unknown: { level: 'waiting', text: 'Not known' },
};

const useStyles = makeStyles(theme => {
  const { frame, node, edge } = graphStyles(theme);
  return {
    frame: { ...frame, marginBottom: theme.spacing(1) },
    node: {
      ...node,
      boxSizing: 'border-box',
      display: 'grid',
      alignContent: 'center',
    },
    edge: {
      ...edge,
      '&[data-verdict=blocked]': { stroke: theme.palette.error.main },
      '&:not([data-verdict=allowed])': { strokeDasharray: '4 4' },
    },
  };
});

export function placeOf({ kind, namespace }: Party): string {
  if (kind === 'Host') return 'Outside the cluster';
  return kind === 'Unknown' ? `In ${namespace}` : `${kind} in ${namespace}`;
}

type Verdict = Partial<Pick<Call, 'verdict'>>;

/** `json` holds the deployable and its calls, as text so that it is laid out again only when they change. */
export const CallGraph = memo(({ json }: { json: string }) => {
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
