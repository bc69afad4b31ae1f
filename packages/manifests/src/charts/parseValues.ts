import { lineAt, syntaxOf } from '../core/yaml/syntaxOf';
import { ValueReader, type Note } from '../core/yaml/ValueReader';
import { ValuesError, type MapNode } from '../core/yaml/values';

export const MIB = 1024 * 1024;
export const MAX_LAYERS_LENGTH = 8 * MIB;

export interface ParsedValues {
  root: MapNode;
  notes: Note[];
}

/**
 * Reads YAML as Helm does. Throws a `ValuesError`. With `secret`, no error or
 * note holds any of the text.
 */
export function parseValues(
  saved: string,
  { secret = false } = {},
): ParsedValues {
  if (saved.length > MAX_LAYERS_LENGTH)
    throw new ValuesError('is larger than 8 MiB; make it smaller');
  const text = saved.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
  const {
    documents: [first],
    restFrom = text.length,
  } = syntaxOf(text, { firstOnly: true });
  const reader = new ValueReader({ secret });
  const node = first && reader.read(first, 1);
  const more = text.slice(restFrom).search(/^(?!(---|\.\.\.)?[ \t]*(#|$))/m);
  if (more >= 0)
    reader.note(
      lineAt(text, restFrom + more),
      'only the first document is read; join them',
    );
  const { notes } = reader;
  if (!node || (node.type === 'scalar' && node.value === null))
    return { root: { type: 'map', line: 1, entries: new Map() }, notes };
  if (node.type === 'map') return { root: node, notes };
  throw new ValuesError(
    `holds ${node.type === 'list' ? 'a list' : 'a single value'}, not a map; write lines such as "key: value"`,
    first.line,
  );
}
