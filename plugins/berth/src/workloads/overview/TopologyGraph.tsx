import { memo, useContext, useMemo } from 'react';
import {
  DependencyGraph,
  DependencyGraphTypes,
} from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Health } from '../../layout/Health';
import type { ClusterView } from '../diagnosis/ClusterView';
import {
  topologyOf,
  type Topology,
  type TopologyNode,
} from '../objects/topology';
import { OuterLink } from '../OuterLink';
import { SelectContext } from '../Selection';
import { BOX, edgePath, GAP } from './edgePath';
import { graphStyles } from './graphStyles';

const useStyles = makeStyles(theme => {
  const { frame, node, edge } = graphStyles(theme);
  return {
    frame: { ...frame, maxHeight: 440, overflowY: 'auto' },
    node: {
      ...node,
      display: 'block',
      color: theme.palette.text.primary,
      textAlign: 'left',
      cursor: 'pointer',
      outlineOffset: -2,
      '&:hover': { borderColor: theme.palette.primary.main },
      '&[data-level=broken]': { borderColor: theme.palette.error.main },
      '&[data-level=warning]': { borderColor: theme.palette.warning.main },
    },
    address: {
      display: 'grid',
      alignContent: 'center',
      boxSizing: 'border-box',
      borderStyle: 'dashed',
      cursor: 'auto',
    },
    edge,
    kind: { display: 'block', color: theme.palette.text.secondary },
    label: { display: 'block', fontWeight: 'bold' },
  };
});

const Graph = memo(({ cluster, json }: { cluster: string; json: string }) => {
  const classes = useStyles();
  const select = useContext(SelectContext);
  const { nodes, edges, omitted }: Topology = useMemo(
    () => JSON.parse(json),
    [json],
  );
  if (nodes.length === 0) return null;
  return (
    <div role="group" aria-label="Topology" className={classes.frame}>
      <DependencyGraph<TopologyNode, object>
        nodes={nodes}
        edges={edges}
        direction={DependencyGraphTypes.Direction.LEFT_RIGHT}
        nodeMargin={10}
        rankMargin={GAP}
        ranker={DependencyGraphTypes.Ranker.LONGEST_PATH}
        zoom="disabled"
        allowFullscreen={false}
        renderEdge={({ edge: { points = [] }, id }) =>
          points.length > 2 && (
            <path
              key={`${id.v} ${id.w}`}
              className={classes.edge}
              d={edgePath(points)}
            />
          )
        }
        renderNode={({ node: { id, uid, kind, label, state } }) => (
          <foreignObject {...BOX}>
            {uid ? (
              <button
                type="button"
                className={classes.node}
                title={label}
                data-level={state?.level}
                onClick={() => select({ cluster, uid })}
              >
                <span className={classes.kind}>{kind}</span>
                <span className={classes.label}>{label}</span>
                {state && <Health {...state} />}
              </button>
            ) : (
              <div className={`${classes.node} ${classes.address}`} title={id}>
                <span className={classes.kind}>{kind}</span>
                <span className={classes.label}>
                  <OuterLink href={id}>{label}</OuterLink>
                </span>
              </div>
            )}
          </foreignObject>
        )}
      />
      {omitted > 0 && (
        <Typography variant="body2" color="textSecondary">
          {omitted} more are in the tables below.
        </Typography>
      )}
    </div>
  );
});

export function TopologyGraph({ view }: { view: ClusterView }) {
  // Passed as text, so that the graph is laid out again only when it would look different.
  const json = useMemo(
    () => JSON.stringify(topologyOf(view.inventory, view.stateOf)),
    [view],
  );
  return <Graph cluster={view.cluster.name} json={json} />;
}
