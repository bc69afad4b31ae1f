import {
  DependencyGraph,
  DependencyGraphTypes,
} from '@backstage/core-components';
import type { Call } from '@berth/plugin-berth-common';
import { makeStyles, useTheme } from '@material-ui/core/styles';
import useMediaQuery from '@material-ui/core/useMediaQuery';
import type { ReactNode } from 'react';
import { BOX, edgePath, GAP } from './edgePath';

const useStyles = makeStyles(theme => ({
  frame: {
    padding: theme.spacing(1),
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.background.default,
    '&[role=group]': { maxHeight: 440, overflowY: 'auto' },
    '& svg[id]': { display: 'block' },
    '& foreignObject > *': {
      ...BOX,
      display: 'grid',
      alignContent: 'center',
      boxSizing: 'border-box',
      padding: theme.spacing(0, 1.25),
      border: `1px solid ${theme.palette.divider}`,
      borderRadius: 6,
      background: theme.palette.background.paper,
      color: theme.palette.text.primary,
      fontFamily: theme.typography.fontFamily,
      textAlign: 'left',
      '& > *': {
        overflow: 'hidden',
        textOverflow: 'ellipsis',
        whiteSpace: 'nowrap',
        fontSize: 12,
        '& svg': { fontSize: 16 },
      },
      '& > :first-child': { color: theme.palette.text.secondary },
    },
    '& button': {
      cursor: 'pointer',
      outlineOffset: -2,
      '&:hover': { borderColor: theme.palette.primary.main },
      '&[data-level=broken]': { borderColor: theme.palette.error.main },
      '&[data-level=warning]': { borderColor: theme.palette.warning.main },
    },
  },
  edge: {
    fill: 'none',
    stroke: theme.palette.text.secondary,
    strokeWidth: 1.5,
    '&[data-verdict=blocked]': { stroke: theme.palette.error.main },
    '&:not([data-verdict=allowed])': { strokeDasharray: '4 4' },
  },
}));

/** Boxes from left to right, laid out whenever they are drawn. A phone could not show them large enough to read, and has the tables alone. */
export function Graph<Node extends { id: string }>({
  nodes,
  edges,
  draw,
  ...frame
}: {
  nodes: Node[];
  edges: { from: string; to: string; verdict?: Call['verdict'] }[];
  /** One element, whose children are the lines of the box. */
  draw(node: Node): ReactNode;
  role: 'img' | 'group';
  'aria-label': string;
}) {
  const classes = useStyles();
  if (useMediaQuery(useTheme().breakpoints.down('xs'), { noSsr: true }))
    return null;
  return (
    <div {...frame} className={classes.frame}>
      <DependencyGraph<Node, (typeof edges)[number]>
        nodes={nodes}
        edges={edges}
        direction={DependencyGraphTypes.Direction.LEFT_RIGHT}
        nodeMargin={10}
        rankMargin={GAP}
        ranker={DependencyGraphTypes.Ranker.LONGEST_PATH}
        zoom="disabled"
        allowFullscreen={false}
        renderEdge={({ edge: { points = [], verdict = 'allowed' }, id }) =>
          points.length > 2 && (
            <path
              key={`${id.v} ${id.w}`}
              className={classes.edge}
              data-verdict={verdict}
              d={edgePath(points)}
            />
          )
        }
        renderNode={({ node }) => (
          <foreignObject {...BOX}>{draw(node)}</foreignObject>
        )}
      />
    </div>
  );
}
