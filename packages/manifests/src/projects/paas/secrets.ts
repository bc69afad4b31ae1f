import type { ISecret } from 'kubernetes-models/v1';
import type { Finding, Manifest } from '../../core/Manifest';
import type { PaasNamespace } from './namespacesOf';

/** Opening takes an RSA operation for every few hundred characters. */
const MAX_SEALED = 262_144;
/** Each becomes a Secret in up to every namespace. */
const MAX_ENTRIES = 100;

/** Opens one sealed key, and names the Secret for its URL. */
export type Unseal = (
  url: string,
  ciphertext: string,
) => { name: string; plaintext: string };

/** If so, `checkSecrets` refuses them without trying any. */
export function isTooMuchToOpen(ciphertexts: string[]): boolean {
  return lengthOf(ciphertexts) > MAX_SEALED;
}

function lengthOf(ciphertexts: string[]): number {
  return [...new Set(ciphertexts)].join('').length;
}

export function checkSecrets(
  paas: string,
  byField: [string, Record<string, string> | undefined][],
  { opens }: { opens?(paas: string, ciphertext: string): boolean },
): Finding[] {
  const [crowded] =
    byField.find(
      ([, secrets = {}]) => Object.keys(secrets).length > MAX_ENTRIES,
    ) ?? [];
  if (crowded)
    return [
      {
        field: crowded,
        message: `has more than ${MAX_ENTRIES} entries; use a key for several repositories by giving their common URL prefix`,
      },
    ];
  const sealed = byField.flatMap(([field, secrets = {}]) =>
    Object.entries(secrets).map(([url, ciphertext]) => ({
      field: `${field}.${url}`,
      ciphertext,
    })),
  );
  const size = lengthOf(sealed.map(({ ciphertext }) => ciphertext));
  if (size > MAX_SEALED)
    return [
      {
        field: 'spec.secrets',
        message: `the sealed secrets have ${size} characters in all; use ${MAX_SEALED} at most`,
      },
    ];
  return sealed
    .filter(({ ciphertext }) => opens && !opens(paas, ciphertext))
    .map(({ field }) => ({
      field,
      message: `cannot be decrypted; seal it for the Paas ${paas} with the cluster's current public key`,
      transient: true,
    }));
}

/** Repository credentials, in the form that Argo CD reads. */
export function repositorySecrets(
  entry: PaasNamespace,
  unseal: Unseal,
): Manifest<ISecret>[] {
  const labels = {
    ...entry.secretLabels,
    'argocd.argoproj.io/secret-type': 'repo-creds',
  };
  return Object.entries(entry.secrets).map(([url, ciphertext]) => {
    const { name, plaintext } = unseal(url, ciphertext);
    return {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, namespace: entry.name, labels },
      type: 'Opaque',
      stringData: { type: 'git', url, sshPrivateKey: plaintext },
    };
  });
}
