import { memo, useContext, useMemo } from 'react';
import { Health } from '../../layout/Health';
import { SmallPrint } from '../../layout/SmallPrint';
import type { ClusterView } from '../diagnosis/ClusterView';
import {
  topologyOf,
  type Topology,
  type TopologyNode,
} from '../objects/topology';
import { OuterLink } from '../OuterLink';
import { SelectContext } from '../Selection';
import { Graph } from './Graph';

const Drawn = memo(({ cluster, json }: { cluster: string; json: string }) => {
  const select = useContext(SelectContext);
  const { nodes, edges, omitted }: Topology = useMemo(
    () => JSON.parse(json),
    [json],
  );
  if (nodes.length === 0) return null;
  const draw = ({ id, uid, kind, label, state }: TopologyNode) =>
    uid ? (
      <button
        type="button"
        title={label}
        data-level={state?.level}
        onClick={() => select({ cluster, uid })}
      >
        <span>{kind}</span>
        <b>{label}</b>
        {state && <Health {...state} />}
      </button>
    ) : (
      <div title={id} style={{ borderStyle: 'dashed' }}>
        <span>{kind}</span>
        <b>
          <OuterLink href={id}>{label}</OuterLink>
        </b>
      </div>
    );
  return (
    <>
      <Graph role="group" aria-label="Topology" {...{ nodes, edges, draw }} />
      <SmallPrint>
        {omitted > 0 && `${omitted} more are in the tables below.`}
      </SmallPrint>
    </>
  );
});

export function TopologyGraph({ view }: { view: ClusterView }) {
  // Passed as text, so that the graph is laid out again only when it would look different.
  const json = useMemo(
    () => JSON.stringify(topologyOf(view.inventory, view.stateOf)),
    [view],
  );
  return <Drawn cluster={view.cluster.name} json={json} />;
}
