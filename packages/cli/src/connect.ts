import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeClient, type Identity } from '@berth/kube';
import { KubeConfig } from '@kubernetes/client-node';
import { parse } from 'yaml';

export interface ConnectOptions {
  kubeconfig?: string;
  context?: string;
}

/** The fields of a kubeconfig's user that the library does not read. */
interface User {
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[]>;
  tokenFile?: string;
}

/** Finds the cluster as kubectl does, but never falls back to an address that no file names. */
export function connect({ kubeconfig, context }: ConnectOptions) {
  const named = kubeconfig
    ? [kubeconfig]
    : (process.env.KUBECONFIG || join(homedir(), '.kube', 'config')).split(
        delimiter,
      );
  const files = named.filter(file => existsSync(file));
  if (files.length === 0)
    throw new Error(
      `this needs a cluster, and there is no kubeconfig at ${named.join(' or ')}; set KUBECONFIG or --kubeconfig`,
    );
  const loaded = files.map(load);
  const parts = loaded.map(({ config }) => config);
  const config = new KubeConfig();
  // The library takes the first entry of a name, as kubectl does.
  config.loadFromOptions({
    clusters: parts.flatMap(part => part.clusters),
    users: parts.flatMap(part => part.users),
    contexts: parts.flatMap(part => part.contexts),
    currentContext:
      context ?? parts.map(part => part.currentContext).find(Boolean) ?? '',
  });
  const chosen = config.getContextObject(config.currentContext);
  if (!chosen)
    throw new Error(
      `the kubeconfig has no context ${JSON.stringify(config.currentContext)}; choose one with --context`,
    );
  const home = loaded.find(({ users }) => users.has(chosen.user));
  const user = home?.users.get(chosen.user) ?? {};
  const identity = identityOf(chosen.user, user);
  if (home && user.tokenFile) {
    const path = resolve(dirname(home.file), user.tokenFile);
    const token = readFileSync(path, 'utf8').trim();
    Object.assign(config.getCurrentUser()!, { token });
  }
  const client = KubeClient.create({ kubeConfig: () => config });
  return {
    client: identity ? client.as(identity) : client,
    /** Of the context, if it names one. */
    namespace: chosen.namespace,
  };
}

function identityOf(name: string, user: User): Identity | undefined {
  const [uid, groups, extra] = [
    user['as-uid'] || undefined,
    user['as-groups'] ?? [],
    user['as-user-extra'] ?? {},
  ];
  const refuse = (why: string) =>
    new Error(`the kubeconfig's user ${JSON.stringify(name)} ${why}`);
  if (![groups, ...Object.values(extra)].every(Array.isArray))
    throw refuse('needs lists in as-groups and as-user-extra');
  if (user.as) return { user: user.as, uid, groups, extra };
  // Going on would use the credential's own rights, which are usually the wider ones.
  if (uid || groups.length > 0 || Object.keys(extra).length > 0)
    throw refuse('has as-groups, as-uid or as-user-extra, and no "as"; add it');
  return undefined;
}

function load(file: string) {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
    const entries: { name: string; user?: User }[] =
      parse(readFileSync(file, 'utf8')).users ?? [];
    const users = new Map(entries.map(({ name, user }) => [name, user]));
    return { file, config, users };
  } catch {
    // The parser's message quotes the file, which holds credentials.
    throw new Error(
      `${file}: cannot be read as a kubeconfig; check it with "kubectl config view"`,
    );
  }
}
