import type { Finding, Paas } from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import type { Keyring } from '../../Keyring';

type PlainSecrets = NonNullable<ProjectRequestInput['secrets']>;

export function checkPlainSecrets(secrets: PlainSecrets): Finding[] {
  const urls = secrets.map(({ url }) => url.trim());
  return secrets.flatMap(({ value }, index) => {
    const fault = (key: string, message: string) => ({
      field: `secrets.${index}.${key}`,
      message,
    });
    if (!urls[index]) return fault('url', 'is required');
    if (urls.indexOf(urls[index]) < index)
      return fault('url', 'is given twice; remove one');
    if (!value.trim()) return fault('value', 'is required');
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

/** Every sealed text of the Paas. */
export function sealedIn({ spec }: Paas): string[] {
  return [
    spec,
    ...Object.values(spec.namespaces ?? {}),
    ...Object.values(spec.capabilities ?? {}),
  ].flatMap(({ secrets = {} }) => Object.values(secrets));
}
