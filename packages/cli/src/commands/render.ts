import { isDeepStrictEqual } from 'node:util';
import { MASKED_NOTE, maskSecret } from '../maskSecret';
import { formatObjects, type Format } from '../output';
import { tellProblems } from '../Problem';
import { EXIT, type Terminal } from '../Terminal';
import { judgeInput, type OfflineOptions } from './judgeInput';

/** Prints all or nothing, since a part could be taken for the whole. */
export async function render(
  options: OfflineOptions & { output: Format; showSecrets?: boolean },
  terminal: Terminal,
): Promise<number> {
  const { problems, verdicts } = await judgeInput(options, terminal);
  if (
    tellProblems(
      [
        ...problems,
        ...verdicts.flatMap(it => [...it.problems, ...(it.lacking ?? [])]),
      ],
      terminal,
    )
  )
    return EXIT.found;
  if (verdicts.length === 0)
    throw new Error("the input holds none of Berth's kinds");
  const objects = verdicts.flatMap(verdict => verdict.objects ?? []);
  const shown = options.showSecrets
    ? objects
    : objects.map(object => maskSecret(object));
  if (!isDeepStrictEqual(shown, objects)) terminal.tell(MASKED_NOTE);
  terminal.print(formatObjects(shown, options.output));
  return EXIT.done;
}
