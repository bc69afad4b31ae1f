import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { KubeClient } from '@berth/kube';
import { KubeConfig } from '@kubernetes/client-node';

export interface Connection {
  client: KubeClient;
  /** Of the context, if it names one. */
  namespace?: string;
}

/** Finds the cluster as kubectl does, but never falls back to an address that no file names. */
export function connect({
  kubeconfig,
  context,
}: {
  kubeconfig?: string;
  context?: string;
}): Connection {
  const named = kubeconfig
    ? [kubeconfig]
    : (process.env.KUBECONFIG || join(homedir(), '.kube', 'config')).split(
        delimiter,
      );
  const files = named.filter(file => existsSync(file));
  if (files.length === 0)
    throw new Error(
      `diff needs a cluster, and there is no kubeconfig at ${named.join(' or ')}; set KUBECONFIG or --kubeconfig`,
    );
  const parts = files.map(load);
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
  return {
    client: KubeClient.create({ kubeConfig: () => config }),
    namespace: chosen.namespace,
  };
}

function load(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
  } catch {
    // The parser's message quotes the file, which holds credentials.
    throw new Error(
      `${file}: cannot be read as a kubeconfig; check it with "kubectl config view"`,
    );
  }
  return config;
}
