import { intentOf, messageOf, type WatchCache } from '@berth/kube';
import {
  ciphertextsOf,
  entryOf,
  generatorElement,
  PAAS,
  unknownKey,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import { remembered } from '../../platform/remembered';
import { Keyring } from '../rules/Keyring';
import { readPaasConfig } from '../rules/readPaasConfig';

/** How long a request waits for a cache's first list. */
const WAIT_MS = 3_000;

/** All that is remembered for one capability. It lasts while the config and the keys do. */
interface Memo {
  elements: WeakMap<Paas, string>;
  revision?: number;
  reply?: Buffer | Error;
}

/** Lists one cluster's Paases for Argo CD, from the cache. A change costs the templates of one Paas. */
export class Generator {
  private known?: {
    config: PaasConfig;
    keyring: Keyring;
    memos: Map<string, Memo>;
  };

  constructor(private readonly cache: WatchCache) {}

  /** The whole body of a 200. Argo CD deletes the Applications that it does not list, so any doubt throws. */
  async reply(capability: unknown): Promise<Buffer> {
    if (typeof capability !== 'string' || !capability)
      throw new Error('input.parameters.capability must name a capability');
    const paases = this.cache.informer(PAAS);
    const config = await readPaasConfig(this.cache, WAIT_MS);
    const { capabilities = {} } = config.spec;
    if (!entryOf(capabilities, capability))
      throw new Error(
        `capability ${JSON.stringify(capability.slice(0, 100))} ${unknownKey(capability, Object.keys(capabilities))}`,
      );
    const keyring = await Keyring.read(this.cache, config, WAIT_MS);
    await paases.synced(WAIT_MS);
    if (paases.status().state === 'absent')
      throw new Error('the cluster does not serve Paas; install its CRD');

    // The config's status changes with the projects, and decides no element.
    if (
      this.known &&
      this.known.config !== config &&
      intentOf(this.known.config) === intentOf(config)
    )
      this.known.config = config;
    if (this.known?.config !== config || this.known.keyring !== keyring)
      this.known = { config, keyring, memos: new Map() };
    const memo = remembered(this.known.memos, capability, () => ({
      elements: new WeakMap(),
    }));
    // Other requests may run meanwhile, so the revision is compared again below.
    for (const paas of memo.revision === paases.revision ? [] : paases.list()) {
      if (
        !memo.elements.has(paas) &&
        entryOf(paas.spec?.capabilities, capability)
      )
        await keyring.prepare(paas.metadata.name, [
          ...ciphertextsOf(paas, [], config),
        ]);
    }
    if (memo.revision !== paases.revision) {
      memo.revision = paases.revision;
      try {
        memo.reply = bodyOf(
          paases.list(),
          { capability, config, keyring },
          memo.elements,
        );
      } catch (error) {
        memo.reply = new Error(messageOf(error));
      }
    }
    if (memo.reply instanceof Error) throw memo.reply;
    return memo.reply!;
  }
}

function bodyOf(
  paases: Paas[],
  {
    capability,
    config,
    keyring,
  }: { capability: string; config: PaasConfig; keyring: Keyring },
  elements: Memo['elements'],
): Buffer {
  const render = (paas: Paas) => {
    const { name } = paas.metadata;
    const decrypt = (ciphertext: string) => {
      const plaintext = keyring.open(name, ciphertext);
      if (plaintext === undefined)
        throw new Error('the secret cannot be decrypted');
      return plaintext;
    };
    try {
      return JSON.stringify(
        generatorElement(paas, config, { capability, decrypt }),
      );
    } catch (error) {
      throw new Error(`Paas ${name}: ${messageOf(error)}`);
    }
  };
  const parts = paases
    .filter(paas => entryOf(paas.spec?.capabilities, capability))
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1))
    .map(paas => remembered(elements, paas, () => render(paas)));
  return Buffer.from(`{"output":{"parameters":[${parts.join(',')}]}}`);
}
