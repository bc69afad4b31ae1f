import {
  constants,
  createPrivateKey,
  privateDecrypt,
  publicEncrypt,
  type KeyObject,
} from 'node:crypto';
import {
  describeRef,
  type KubeObject,
  type Live,
  type ObjectRef,
  type WatchCache,
} from '@berth/kube';
import type { PaasConfig } from '@berth/manifests';
import { LRUCache } from 'lru-cache';

export type KeySecret = Live<KubeObject & { data?: Record<string, string> }>;

/** The key Secret is missing, or holds something other than keys. */
export class KeyringError extends Error {
  override readonly name = 'KeyringError';
}

/** What OAEP with SHA-512 takes of each block. */
const PADDING_BYTES = 130;

// By version, so that what was decrypted is forgotten when the keys change.
const keyrings = new LRUCache<string, Keyring>({ max: 32 });

/** The private keys that open a cluster's sealed secrets. No error quotes a key or a secret. */
export class Keyring {
  private readonly opened = new LRUCache<string, { plaintext?: string }>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: (_result, key) => 2 * key.length,
  });

  private constructor(private readonly keys: KeyObject[]) {}

  static refIn({ spec }: PaasConfig): ObjectRef {
    return { apiVersion: 'v1', kind: 'Secret', ...spec.decryptKeySecret };
  }

  static async read(
    cache: WatchCache,
    config: PaasConfig,
    timeoutMs?: number,
  ): Promise<Keyring> {
    const ref = Keyring.refIn(config);
    const secrets = await cache.informer<KeySecret>(ref).synced(timeoutMs);
    return Keyring.from(ref, secrets.get(ref.name, ref.namespace));
  }

  static from(ref: ObjectRef, secret: KeySecret | undefined): Keyring {
    if (!secret)
      throw new KeyringError(
        `${describeRef(ref)}, the PaasConfig's decryptKeySecret, does not exist; an administrator must create it`,
      );
    const version = `${secret.metadata.uid} ${secret.metadata.resourceVersion}`;
    const keyring =
      keyrings.get(version) ??
      new Keyring(
        Object.entries(secret.data ?? {})
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, data]) => parseKey(ref, name, data)),
      );
    keyrings.set(version, keyring);
    return keyring;
  }

  /** The plaintext; `undefined` unless it was sealed for this Paas with one of the keys. */
  open(paas: string, ciphertext: string): string | undefined {
    const id = `${paas} ${ciphertext}`;
    const result = this.opened.get(id) ?? {
      plaintext: this.decrypt(paas, ciphertext),
    };
    this.opened.set(id, result);
    return result.plaintext;
  }

  /** Seals with the key whose name sorts last, since nothing else says which is the newest. */
  seal(paas: string, plaintext: string): string {
    const key = this.keys.at(-1);
    if (!key)
      throw new KeyringError(
        "The PaasConfig's decryptKeySecret holds no key; an administrator must add one",
      );
    const bytes = Buffer.from(plaintext);
    const size = sizeOf(key) - PADDING_BYTES;
    const chunks = Array.from(
      { length: Math.ceil(bytes.length / size) },
      (_, at) =>
        publicEncrypt(
          oaep(key, paas),
          bytes.subarray(at * size, (at + 1) * size),
        ),
    );
    return Buffer.concat(chunks).toString('base64');
  }

  private decrypt(paas: string, ciphertext: string): string | undefined {
    const sealed = Buffer.from(
      ciphertext.replace(/[^A-Za-z0-9+/=]/g, ''),
      'base64',
    );
    if (sealed.length === 0) return ciphertext.trim() ? undefined : '';
    for (const key of this.keys) {
      const size = sizeOf(key);
      if (sealed.length % size !== 0) continue;
      const options = oaep(key, paas);
      try {
        const chunks = Array.from({ length: sealed.length / size }, (_, at) =>
          privateDecrypt(options, sealed.subarray(at * size, (at + 1) * size)),
        );
        return Buffer.concat(chunks).toString();
      } catch {
        // The ciphertext does not name its key, so the next one is tried.
      }
    }
    return undefined;
  }
}

function sizeOf(key: KeyObject): number {
  return Math.ceil(key.asymmetricKeyDetails!.modulusLength! / 8);
}

function oaep(key: KeyObject, paas: string) {
  return {
    key,
    padding: constants.RSA_PKCS1_OAEP_PADDING,
    oaepHash: 'sha512',
    oaepLabel: Buffer.from(paas),
  };
}

function parseKey(ref: ObjectRef, name: string, data: string): KeyObject {
  let key: KeyObject | undefined;
  try {
    key = createPrivateKey(Buffer.from(data, 'base64').toString().trim());
  } catch {
    // Reported below, in words that quote nothing of the key.
  }
  if (key?.asymmetricKeyType === 'rsa') return key;
  throw new KeyringError(
    `${describeRef(ref)}: the entry ${name} is not an RSA private key in PEM; an administrator must correct or remove it`,
  );
}
