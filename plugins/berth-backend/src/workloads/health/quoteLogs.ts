import { withLog } from '@berth/health';
import type { KubeClient } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { HealthProblem } from '@berth/plugin-berth-common';

/** Each is a call to a node, for every query. */
const MAX_LOGS = 5;
const QUERY = { tailLines: 15, limitBytes: 64 * 1024 };
const MAX_LINE = 500;
const TIMEOUT_MS = 2_000;

/** Adds the last lines of their logs to the first problems. A log that cannot be read leaves its problem as it was. */
export function quoteLogs(
  problems: HealthProblem[],
  clientIn: (cluster: string) => Promise<KubeClient>,
): Promise<HealthProblem[]> {
  const quoted = problems
    .filter(({ log, pods }) => log && pods.length > 0)
    .slice(0, MAX_LOGS);
  return Promise.all(
    problems.map(problem =>
      quoted.includes(problem)
        ? clientIn(problem.cluster)
            .then(client => quote(problem, client))
            .catch(() => problem)
        : problem,
    ),
  );
}

async function quote(
  problem: HealthProblem,
  client: KubeClient,
): Promise<HealthProblem> {
  const {
    object,
    pods: [name],
    log,
  } = problem;
  const lines: string[] = [];
  for await (const line of client.lines(
    { ...KINDS.pod, name, namespace: object.namespace },
    {
      subresource: 'log',
      query: { ...QUERY, container: log!.container, previous: log!.previous },
      timeoutMs: TIMEOUT_MS,
    },
  ))
    lines.push(line.slice(0, MAX_LINE).toWellFormed());
  const { title, cause, nextStep, evidence } = withLog(problem, lines);
  return {
    ...problem,
    title,
    cause,
    nextStep,
    evidence,
    log: { ...log!, lines },
  };
}
