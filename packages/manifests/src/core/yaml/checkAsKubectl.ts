import { UNTYPED, type Syntax } from './syntaxOf';
import { ValuesError } from './values';

/** Throws for what YAML allows and `kubectl` refuses. A layer may have it, since Helm is given the merged values. */
export function checkAsKubectl(node: Syntax, text: string): void {
  if (node.items.length === 0) return;
  const inBrackets = /[\]}]/.test(text[node.to - 1]);
  for (const item of node.items) {
    const refuse = (message: string) => {
      throw new ValuesError(`kubectl cannot read this: ${message}`, item.line);
    };
    if (inBrackets && item.tag === UNTYPED) {
      if (item.text.includes('?') || item.text.startsWith(':'))
        refuse(
          'in brackets, put quotes around text that holds "?" or starts with ":"',
        );
      if (/^:[[{]/.test(text.slice(item.to, item.to + 2)))
        refuse('a colon needs a space after it');
    }
    if (!inBrackets && text.startsWith('-\t', item.from - 2))
      refuse('a tab follows a dash; use a space');
    checkAsKubectl(item, text);
  }
}
