import type { ReactNode } from 'react';
import type { HealthReply } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { SmallButton } from '../layout/ButtonLooks';
import { FieldList } from '../layout/FieldList';
import { Panel } from '../layout/Panel';
import { WhenLoaded } from '../layout/WhenLoaded';
import { HealthMark } from './HealthMark';
import { ProblemList, type ProblemActions } from './ProblemList';
import type { LiveHealth } from './useHealth';

interface HealthPanelProps extends Omit<ProblemActions, 'tokens'> {
  /** From `useHealth`. */
  health: LiveHealth;
  aside?: ReactNode;
  /** Drawn below the problems, and also while the health is not known. */
  children?: ReactNode;
}

/** Whether it works, and if not, why. */
export function HealthPanel({
  health,
  aside,
  children,
  ...actions
}: HealthPanelProps) {
  const { tokens } = health;
  return (
    <Panel title="Health" aside={aside} stacked>
      <div>
        <WhenLoaded loaded={health}>
          {reply => (
            <>
              <Verdict reply={reply} tokens={tokens} />
              <Box mt={reply.problems.length > 0 ? 1.5 : 0}>
                <ProblemList
                  problems={reply.problems}
                  tokens={tokens}
                  {...actions}
                />
              </Box>
            </>
          )}
        </WhenLoaded>
      </div>
      {children}
    </Panel>
  );
}

function Verdict({
  reply: { state, summary, clusters, problems },
  tokens,
}: Pick<LiveHealth, 'tokens'> & { reply: HealthReply }) {
  const isToldBelow = problems.some(({ title }) => title === summary);
  return (
    <>
      <div role="status" aria-label="Health">
        <HealthMark state={state} summary={isToldBelow ? undefined : summary} />
      </div>
      {clusters.length > 1 && (
        <Box mt={2}>
          <FieldList
            fields={Object.fromEntries(
              clusters.map(each => [each.cluster, <HealthMark {...each} />]),
            )}
          />
        </Box>
      )}
      {clusters.map(({ cluster }) => {
        const signIn = tokens.signInFor(cluster);
        return (
          signIn?.start &&
          !signIn.checking && (
            <Box key={cluster} mt={1}>
              <SmallButton onClick={signIn.start}>
                Sign in to {cluster} with {signIn.title}
              </SmallButton>
            </Box>
          )
        );
      })}
    </>
  );
}
