/**
 * Yields the whole lines of each chunk, which may be none. A line is cut after
 * `maxLength` characters, so one without an end cannot fill the memory.
 */
export async function* readLines(
  body: ReadableStream<Uint8Array>,
  maxLength = Infinity,
): AsyncGenerator<string[]> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const cut = (line: string) =>
    line.length > maxLength ? `${line.slice(0, maxLength)}…` : line;
  let rest = '';
  try {
    for (;;) {
      const { done, value } = await reader.read();
      if (done) break;
      const lines = decoder.decode(value, { stream: true }).split('\n');
      lines[0] = rest + lines[0];
      rest = cut(lines.pop()!);
      yield lines.map(cut);
    }
    rest += decoder.decode();
    if (rest) yield [cut(rest)];
  } finally {
    reader.cancel().catch(() => {});
  }
}
