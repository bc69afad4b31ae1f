import type { HealthProblem } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useQuery } from '../api/useQuery';
import { SmallButton } from '../layout/ButtonLooks';
import { Prose } from '../layout/Prose';
import { Moment } from './Moment';

/** When a problem began, what changed just before, and the way back. Without history, the problem stands alone. */
export function Onset({
  problem,
  onRollBack,
}: {
  problem: HealthProblem;
  onRollBack(id: string): void;
}) {
  const { cluster, level, object } = problem;
  const { namespace, uid } = object;
  const { value } = useQuery(
    'getHistoryOnset',
    level === 'broken' && namespace
      ? { cluster, query: { namespace, uid } }
      : undefined,
    { isFinal: ({ recording }) => !recording },
  );
  const { since, change, lastHealthy } = value ?? {};
  return (
    <>
      {since && (
        <Prose>
          Since <Moment at={since} />
          {change && `, when ${change}`}.
        </Prose>
      )}
      {lastHealthy && (
        <Box my={0.5}>
          <SmallButton onClick={() => onRollBack(lastHealthy)}>
            Roll back to the last healthy revision
          </SmallButton>
        </Box>
      )}
    </>
  );
}
