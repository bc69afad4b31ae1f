import type { ReactNode } from 'react';
import { CSV, SUBSCRIPTION } from '@berth/manifests';
import type {
  HealthReply,
  InstalledOperatorDetail,
} from '@berth/plugin-berth-common';
import { Fold } from '../../editor';
import { DetailFrame } from '../../health/DetailFrame';
import { useCluster } from '../paths';
import { Command, ProblemNote } from '../Problems';

/** Beside its health stands what health leaves out: notes on OLM's side, and the `kubectl` lines. */
export function OperatorFrame({
  operator: { name, namespace, subscription, problems },
  children,
}: {
  operator: InstalledOperatorDetail;
  children: ReactNode;
}) {
  const kind = subscription ? SUBSCRIPTION : CSV;
  return (
    <DetailFrame
      subject={{ ...kind, cluster: useCluster(), namespace, name }}
      facts={{}}
      actions={({ health }) => (
        <Notes problems={problems} health={health.value} />
      )}
    >
      {() => children}
    </DetailFrame>
  );
}

function Notes({
  problems,
  health,
}: Pick<InstalledOperatorDetail, 'problems'> & { health?: HealthReply }) {
  const { told = [], more = [] } = Object.groupBy(problems, problem =>
    health?.problems.some(
      ({ title, cause }) => title === problem.title || cause === problem.cause,
    )
      ? 'told'
      : 'more',
  );
  const commands = [...new Set(told.flatMap(({ command }) => command ?? []))];
  return (
    <>
      {commands.length > 0 && (
        <Fold title="To see for yourself">
          {commands.map(command => (
            <Command key={command}>{command}</Command>
          ))}
        </Fold>
      )}
      {more.map((problem, index) => (
        <ProblemNote key={index} {...problem} />
      ))}
    </>
  );
}
