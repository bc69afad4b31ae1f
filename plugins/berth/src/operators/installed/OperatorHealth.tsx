import { CSV, SUBSCRIPTION } from '@berth/manifests';
import type { InstalledOperatorDetail } from '@berth/plugin-berth-common';
import { Fold } from '../../editor';
import { HealthPanel } from '../../health/HealthPanel';
import { useHealth } from '../../health/useHealth';
import { useCluster } from '../paths';
import { Command, ProblemNote } from '../Problems';

/** Its health, then what health leaves out: notes on OLM's side, and the `kubectl` lines. */
export function OperatorHealth({
  operator: { name, namespace, subscription, problems },
}: {
  operator: InstalledOperatorDetail;
}) {
  const kind = subscription ? SUBSCRIPTION : CSV;
  const health = useHealth({
    subject: { ...kind, cluster: useCluster(), namespace, name },
  });
  const { told = [], more = [] } = Object.groupBy(problems, problem =>
    health.value?.problems.some(
      ({ title, cause }) => title === problem.title || cause === problem.cause,
    )
      ? 'told'
      : 'more',
  );
  const commands = [...new Set(told.flatMap(({ command }) => command ?? []))];
  return (
    <HealthPanel health={health}>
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
    </HealthPanel>
  );
}
