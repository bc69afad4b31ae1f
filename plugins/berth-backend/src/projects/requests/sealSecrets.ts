import type { Finding, Paas } from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import type { Keyring } from '../rules/Keyring';

export type PlainSecrets = NonNullable<ProjectRequestInput['secrets']>;

const [MAX_KEYS, MAX_URL, MAX_KEY] = [20, 2_000, 16_384];

/** Quotes nothing that was typed, since a key can be pasted into either field. */
export function checkPlainSecrets(
  secrets: Partial<PlainSecrets[number]>[],
): Finding[] {
  if (secrets.length > MAX_KEYS)
    return [
      {
        field: 'secrets',
        message: `A request can bring ${MAX_KEYS} repository keys; send the rest in another`,
      },
    ];
  const urls = secrets.map(({ url = '' }) => url.trim());
  return secrets.flatMap(({ value = '' }, index) => {
    const fault = (key: string, problem: string) => ({
      field: `secrets.${index}.${key}`,
      message: `Repository key ${index + 1} ${problem}`,
    });
    const url = urls[index];
    if (!url)
      return fault('url', 'has no URL; name its repository, or remove the key');
    if (/\s/.test(url) || url.length > MAX_URL)
      return fault(
        'url',
        'has no valid URL; write it like ssh://git@example.com/shop/',
      );
    if (urls.indexOf(url) < index)
      return fault('url', 'has the URL of an earlier one; remove one of them');
    if (!value.trim())
      return fault('value', 'has no private key; paste it, or remove the key');
    if (value.length > MAX_KEY)
      return fault(
        'value',
        `is over ${MAX_KEY} characters; paste one key alone`,
      );
    return /^\s*((ssh|ecdsa)-[-a-z0-9]+ AAAA|-+BEGIN [A-Z ]*PUBLIC KEY)/.test(
      value,
    )
      ? fault('value', 'is a public key; give the private one')
      : [];
  });
}

export function withSealedSecrets(
  paas: Paas,
  secrets: PlainSecrets,
  keyring: Keyring,
): Paas {
  const sealed = secrets.map(({ url, value }) => [
    url.trim(),
    keyring.seal(paas.metadata.name, asTyped(value)),
  ]);
  return {
    ...paas,
    spec: {
      ...paas.spec,
      secrets: { ...paas.spec.secrets, ...Object.fromEntries(sealed) },
    },
  };
}

/** OpenSSH refuses a key with CRLF, or without a final line break. */
function asTyped(value: string): string {
  const text = value.trim().replaceAll('\r\n', '\n');
  return text.startsWith('-----BEGIN ') ? `${text}\n` : text;
}
