import {
  inTurn,
  messageOf,
  type ConditionReport,
  type WatchCache,
} from '@berth/kube';
import {
  ciphertextsOf,
  firstOf,
  KINDS,
  PAAS,
  PAAS_NS,
  type DecryptKeys,
  type Paas,
  type PaasConfig,
  type PaasNs,
} from '@berth/manifests';
import type { PrivateKeysInUse } from '@berth/plugin-berth-common';
import { condition } from '../../platform/status/conditions';
import { paasOf } from '../controller/ownership';
import { Keyring, KeyringError } from '../rules/Keyring';

/** The status must fit in the object, whatever the number of projects. */
const MAX_NAMES = 2_000;
const NAMES_IN_MESSAGE = 10;

export interface KeysInUse {
  decryptKeys?: DecryptKeys;
  conditions: ConditionReport[];
}

/**
 * Which projects need which private key. A ciphertext does not name its key, so
 * only the last status knows which one a project needed once that is gone.
 */
export async function keysInUse(
  config: PaasConfig,
  cache: WatchCache,
): Promise<KeysInUse> {
  const last = config.status?.decryptKeys;
  const projects = await projectsIn(cache);
  let keyring: Keyring | undefined;
  let problem: string | undefined;
  try {
    keyring = await Keyring.read(cache, config);
  } catch (error) {
    problem = messageOf(error);
    if (!(error instanceof KeyringError))
      return {
        decryptKeys: last,
        conditions: [
          condition('KeyMissing', undefined, 'KeysUnreadable', problem),
        ],
      };
  }

  const entries = keyring?.entries ?? [];
  const users = new Map(entries.map(key => [key.fingerprint, [] as string[]]));
  const lacking = new Set<string>();
  for (const [paas, nested] of projects) {
    const { name } = paas.metadata;
    for (const ciphertext of ciphertextsOf(paas, nested, config)) {
      if (!ciphertext.trim()) continue;
      await keyring?.prepare(name, [ciphertext]);
      const names = users.get(keyring?.keyFor(name, ciphertext) ?? '');
      if (!names) lacking.add(name);
      else if (names.at(-1) !== name) names.push(name);
      await inTurn();
    }
  }

  const missing = (last?.keys ?? [])
    .filter(({ fingerprint }) => !users.has(fingerprint))
    .map(({ fingerprint, entry, projects: names }) => ({
      fingerprint,
      entry,
      missing: true,
      ...listed(names.filter(name => lacking.has(name))),
    }))
    .filter(({ projectCount }) => projectCount > 0);
  const keys = entries.map((key, index) => ({
    ...key,
    ...(index === entries.length - 1 && { sealsNew: true }),
    ...listed(users.get(key.fingerprint)!),
  }));
  if (lacking.size === 0) return { decryptKeys: { keys }, conditions: [] };

  const withoutKey = listed([...lacking]);
  const message = explain(withoutKey, missing, problem);
  return {
    decryptKeys: { keys: [...keys, ...missing], withoutKey },
    conditions: [condition('KeyMissing', true, 'SecretsDoNotOpen', message)],
  };
}

/** For the administrator's page, which does not wait for a controller to write the status. */
export async function privateKeysOf(
  config: PaasConfig,
  cache: WatchCache,
): Promise<PrivateKeysInUse> {
  const { decryptKeys, conditions } = await keysInUse(config, cache);
  return {
    keys: decryptKeys?.keys ?? [],
    lacking: decryptKeys?.withoutKey?.projectCount ?? 0,
    problem: conditions[0]?.message,
  };
}

async function projectsIn(cache: WatchCache): Promise<Map<Paas, PaasNs[]>> {
  const [paases, nested, namespaces] = await cache.synced(
    PAAS,
    PAAS_NS,
    KINDS.namespace,
  );
  const projects = new Map<Paas, PaasNs[]>(
    paases.list().map(paas => [paas, []]),
  );
  for (const each of nested.list()) {
    const paas = paasOf(namespaces.get(each.metadata.namespace!), cache);
    if (paas) projects.get(paas)!.push(each);
  }
  return projects;
}

function listed(names: string[]) {
  return {
    projectCount: names.length,
    projects: names.toSorted().slice(0, MAX_NAMES),
  };
}

function explain(
  { projects, projectCount }: ReturnType<typeof listed>,
  missing: DecryptKeys['keys'],
  problem: string | undefined,
): string {
  const names = firstOf(projects, NAMES_IN_MESSAGE, projectCount);
  const gone = missing.map(key => `${key.fingerprint} (${key.entry})`);
  const remedy =
    gone.length > 0
      ? `Put the key ${gone.join(' and the key ')} back, or seal them again`
      : 'Add the key that they were sealed with, or seal them again';
  return `No private key opens some secrets of ${names}. ${problem ?? remedy}`;
}
