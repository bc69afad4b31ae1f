import type { HealthProblem } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import { useQuery } from '../api/useQuery';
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
        <Typography variant="body2">
          Since <Moment at={since} />
          {change && `, when ${change}`}.
        </Typography>
      )}
      {lastHealthy && (
        <Box my={0.5}>
          <Button
            size="small"
            variant="outlined"
            onClick={() => onRollBack(lastHealthy)}
          >
            Roll back to the last healthy revision
          </Button>
        </Box>
      )}
    </>
  );
}
