import type { KeyObject } from 'node:crypto';
import {
  describeRef,
  keyOf,
  type KubeClient,
  type KubeObject,
  type Live,
  type ObjectRef,
  type WatchCache,
} from '@berth/kube';
import {
  isTooMuchToOpen,
  type Paas,
  type PaasConfig,
  type PaasNs,
} from '@berth/manifests';
import {
  fingerprintOf,
  readPrivateKey,
  seal,
  unseal,
  unsealInBackground,
} from '@berth/sealing';
import { LRUCache } from 'lru-cache';
import { remembered } from '../../platform/remembered';

export type KeySecret = Live<KubeObject & { data?: Record<string, string> }>;

/** The key Secret is missing, or holds something other than keys. */
export class KeyringError extends Error {
  override readonly name = 'KeyringError';
}

/** For a `catch`: it gives a `KeyringError`, and any other error goes on. */
export function keyringErrorOnly(error: unknown): KeyringError {
  if (error instanceof KeyringError) return error;
  throw error;
}

interface Opened {
  plaintext?: string;
  fingerprint?: string;
}

// By version, so that what was decrypted is forgotten when the keys change.
const keyrings = new LRUCache<string, Keyring>({ max: 32 });

/** The private keys that open a cluster's sealed secrets. No error quotes a key or a secret. */
export class Keyring {
  private readonly opened = new LRUCache<string, Opened>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: (_result, key) => 2 * key.length,
  });

  /** The keys' names in the Secret, in order. */
  readonly entries: { entry: string; fingerprint: string }[];
  private readonly keys: KeyObject[];

  private constructor(named: [string, KeyObject][]) {
    this.keys = named.map(([, key]) => key);
    this.entries = named.map(([entry, key]) => ({
      entry,
      fingerprint: fingerprintOf(key),
    }));
  }

  static refIn({ spec }: PaasConfig): ObjectRef {
    return { apiVersion: 'v1', kind: 'Secret', ...spec.decryptKeySecret };
  }

  static isSameIn(a: PaasConfig, b: PaasConfig): boolean {
    return keyOf(Keyring.refIn(a)) === keyOf(Keyring.refIn(b));
  }

  /** Asks the API server, for a Secret that may be newer than the cache. */
  static async fetch(client: KubeClient, config: PaasConfig): Promise<Keyring> {
    const ref = Keyring.refIn(config);
    return Keyring.from(ref, await client.find<KeySecret>(ref));
  }

  static async read(
    cache: WatchCache,
    config: PaasConfig,
    timeoutMs?: number,
  ): Promise<Keyring> {
    const ref = Keyring.refIn(config);
    const secrets = await cache.informer<KeySecret>(ref).synced(timeoutMs);
    const [secret] = await cache.whole(secrets.list(ref));
    return Keyring.from(ref, secret);
  }

  static from(ref: ObjectRef, secret: KeySecret | undefined): Keyring {
    if (!secret)
      throw new KeyringError(
        `${describeRef(ref)}, the PaasConfig's decryptKeySecret, does not exist; an administrator must create it`,
      );
    const version = `${secret.metadata.uid} ${secret.metadata.resourceVersion}`;
    return remembered(keyrings, version, () => {
      const entries = Object.entries(secret.data ?? {}).sort(([a], [b]) =>
        a < b ? -1 : 1,
      );
      return new Keyring(
        entries.map(([name, data]) => [name, parseKey(ref, name, data)]),
      );
    });
  }

  /**
   * Tries these texts off the event loop, so that `open` then knows them. A project's
   * secrets can take seconds. So many that validation refuses them are left alone.
   */
  async prepare(paas: string, ciphertexts: string[]): Promise<void> {
    if (isTooMuchToOpen(ciphertexts)) return;
    for (const ciphertext of ciphertexts) {
      const key = `${paas} ${ciphertext}`;
      if (this.opened.has(key)) continue;
      const result = await unsealInBackground(this.keys, paas, ciphertext);
      this.opened.set(key, this.describe(result));
    }
  }

  /** The same for a project, whose Paas and PaasNS objects each have that limit. */
  async prepareProject(paas: Paas, nested: PaasNs[] = []): Promise<void> {
    const { name } = paas.metadata;
    await this.prepare(name, sealedIn(paas));
    for (const { spec } of nested)
      await this.prepare(name, Object.values(spec?.secrets ?? {}));
  }

  /** The plaintext; `undefined` unless it was sealed for this Paas with one of the keys. */
  open(paas: string, ciphertext: string): string | undefined {
    return this.tried(paas, ciphertext).plaintext;
  }

  readonly opens = (paas: string, ciphertext: string): boolean =>
    this.open(paas, ciphertext) !== undefined;

  /** The fingerprint of the key that opens it. */
  keyFor(paas: string, ciphertext: string): string | undefined {
    return this.tried(paas, ciphertext).fingerprint;
  }

  /** Seals with the key whose name sorts last, since nothing else says which is the newest. */
  seal(paas: string, plaintext: string): string {
    const key = this.keys.at(-1);
    if (!key)
      throw new KeyringError(
        "The PaasConfig's decryptKeySecret holds no key; an administrator must add one",
      );
    return seal(key, paas, Buffer.from(plaintext));
  }

  private tried(paas: string, ciphertext: string): Opened {
    return remembered(this.opened, `${paas} ${ciphertext}`, () =>
      this.describe(unseal(this.keys, paas, ciphertext)),
    );
  }

  private describe(result: ReturnType<typeof unseal>): Opened {
    const { bytes, key } = result ?? {};
    return {
      plaintext: bytes?.toString(),
      fingerprint: key && this.entries[this.keys.indexOf(key)].fingerprint,
    };
  }
}

function parseKey(ref: ObjectRef, name: string, data: string): KeyObject {
  const key = readPrivateKey(Buffer.from(data, 'base64').toString());
  if (key) return key;
  throw new KeyringError(
    `${describeRef(ref)}: the entry ${name} is not an RSA private key in PEM; an administrator must correct or remove it`,
  );
}

/** Every sealed text of the Paas, and of these PaasNS objects. */
export function sealedIn({ spec }: Paas, nested: PaasNs[] = []): string[] {
  return [
    spec,
    ...Object.values(spec.namespaces ?? {}),
    ...Object.values(spec.capabilities ?? {}),
    ...nested.map(each => each.spec),
  ].flatMap(holder => Object.values(holder?.secrets ?? {}));
}
