import type { HealthReport } from '@berth/health';
import { memo, useMemo } from 'react';
import type { Call, Party } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { Graph } from '../../workloads/overview/Graph';

export const VERDICTS: Record<Call['verdict'], HealthReport> = {
  allowed: { level: 'ok', text: 'Allowed' },
  blocked: { level: 'broken', text: 'Blocked' },
  unknown: { level: 'waiting', text: 'Not known' },
};

export function placeOf({ kind, namespace }: Party): string {
  if (kind === 'Host') return 'Outside the cluster';
  return kind === 'Unknown' ? `In ${namespace}` : `${kind} in ${namespace}`;
}

/** `json` holds the deployable and its calls, as text so that it is laid out again only when they change. */
export const CallGraph = memo(({ json }: { json: string }) => {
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
    <Graph<{ id: string; party: Party; verdict?: Call['verdict'] }>
      role="img"
      aria-label="The calls of the table, from left to right"
      {...{ nodes, edges }}
      draw={({ party, verdict }) => (
        <div>
          <span>{placeOf(party)}</span>
          <b>{party.name}</b>
          {verdict && <Health {...VERDICTS[verdict]} />}
        </div>
      )}
    />
  );
});
