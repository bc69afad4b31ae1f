import { asInSprout } from './asInSprout';
import { basicFunctions } from './basicFunctions';
import { caseFunctions } from './caseFunctions';
import { checksumFunctions } from './checksumFunctions';
import { collectionFunctions } from './collectionFunctions';
import { encodingFunctions } from './encodingFunctions';
import { execute } from './execute';
import { parse, type Node } from './parse';
import { regexFunctions } from './regexFunctions';
import { textFunctions } from './textFunctions';
import type { TemplateFunction, Value } from './values';

const FUNCTIONS = asInSprout({
  ...basicFunctions,
  ...textFunctions,
  ...caseFunctions,
  ...regexFunctions,
  ...collectionFunctions,
  ...encodingFunctions,
  ...checksumFunctions,
});

/** A Go `text/template` with the common functions of Sprig and Sprout. Its steps and its output are bounded. */
export class Template {
  private readonly nodes: Node[];

  /** Throws a `TemplateError`. `extra` names the functions that `render` will be given. */
  constructor(source: string, extra: string[] = []) {
    this.nodes = parse(source, [...Object.keys(FUNCTIONS), ...extra]);
  }

  /** Throws a `TemplateError`. */
  render(root: Value, extra: Record<string, TemplateFunction> = {}): string {
    return execute(
      this.nodes,
      root,
      name => (Object.hasOwn(extra, name) ? extra : FUNCTIONS)[name],
    );
  }
}
