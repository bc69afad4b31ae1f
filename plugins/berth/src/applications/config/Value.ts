import { MAX_CONFIG_BYTES } from '@berth/manifests';
import { encode, fromUint8Array } from 'js-base64';

/** What was typed or uploaded for a key. With neither, the stored value stays. */
export interface Value {
  text?: string;
  file?: { name: string; base64: string };
}

export function base64Of({ text, file }: Value): string | undefined {
  return text === undefined ? file?.base64 : encode(text);
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_CONFIG_BYTES)
    throw new Error(
      'It is larger than 1 MiB, which is all that a ConfigMap or a Secret holds.',
    );
  return new Uint8Array(await file.arrayBuffer());
}

export async function valueOf(file: File): Promise<Value> {
  const base64 = fromUint8Array(await bytesOf(file));
  return { file: { name: file.name, base64 } };
}

/** The body of a write. The backend counts what is stored too, but takes no request of any size. */
export function valuesToSend(
  entries: (Value & { key: string })[],
): Record<string, string> {
  const values = entries.flatMap(entry => {
    const base64 = base64Of(entry);
    return base64 === undefined ? [] : [[entry.key, base64]];
  });
  const size = values.reduce(
    (sum, [, base64]) =>
      sum + Math.floor(base64.replace(/=/g, '').length * 0.75),
    0,
  );
  if (size > MAX_CONFIG_BYTES)
    throw new Error(
      'The values take more than 1 MiB, which is all that a ConfigMap or a Secret holds; split them, or use a volume',
    );
  return Object.fromEntries(values);
}
