import { readInput, type InputOptions } from '../input/readInput';
import { isResource } from '../kinds/definitions';
import { dependenciesOf } from '../kinds/dependenciesOf';
import { judge } from '../kinds/judge';
import { judgeByGuardrails } from '../kinds/judgeByGuardrails';
import { judgeConfig } from '../kinds/judgeDeployable';
import type { Verdict } from '../kinds/Verdict';
import { assumedKinds, World } from '../kinds/World';
import { isError } from '../Problem';
import type { Terminal } from '../Terminal';

export interface OfflineOptions extends InputOptions {
  without?: string[];
  openshift?: boolean;
}

/** Judges each of Berth's resources among the targets. `problems` are those of reading the files, and the errors of what the targets depend on. */
export async function judgeInput(options: OfflineOptions, terminal: Terminal) {
  const { targets, all, settings, problems } = await readInput(
    options,
    terminal,
  );
  const world = new World(all, { settings, serves: assumedKinds(options) });
  const verdicts: Verdict[] = [];
  for (const source of targets)
    if (isResource(source.manifest)) {
      const verdict = await judge(source, world);
      verdict.problems.push(...judgeByGuardrails(source, world));
      if (verdict.objects) verdict.problems.push(...judgeConfig(source, world));
      verdicts.push(verdict);
    }
  for (const source of dependenciesOf(targets, world))
    problems.push(...(await judge(source, world)).problems.filter(isError));
  return { problems, verdicts, skipped: targets.length - verdicts.length };
}
