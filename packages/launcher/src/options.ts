import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { inRepository } from './repository';

export const USAGE = `Usage: ./scripts/start [--empty] [--git] [--crds DIR] [--config FILE] [--kubeconfig FILE]

  --empty            No sample projects, applications or PaasConfig
  --git              Also run Gitea, and keep the shop's production in it
  --crds DIR         Install these CRDs in place of the stand-ins of the same name (repeatable)
  --config FILE      An extra Backstage config file, applied last (repeatable)
  --kubeconfig FILE  Use this cluster in place of the local one; read-only unless --config says otherwise
  --argocd-plugin-generator-bind-address :PORT
                     Also serve the Argo CD generator on this port of loopback

  BERTH_HOME         The state folder; default .berth
  BERTH_PORT         The portal's port; default 7007`;

const GENERATOR_FLAG = 'argocd-plugin-generator-bind-address';

export interface Options {
  empty: boolean;
  git: boolean;
  crdFolders: string[];
  configFiles: string[];
  kubeconfig?: string;
  generatorAddress?: string;
  home: string;
  port: number;
}

export function readOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const {
    empty = false,
    git = false,
    crds = [],
    config = [],
    kubeconfig,
    [GENERATOR_FLAG]: address,
  } = readFlags(args);
  if (kubeconfig !== undefined && (git || crds.length > 0)) {
    throw new Error(
      `${git ? '--git' : '--crds'} is for the local cluster, and nothing is installed with --kubeconfig; drop one of them`,
    );
  }
  const port = env.BERTH_PORT?.trim() || '7007';
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new Error(
      `BERTH_PORT is ${JSON.stringify(port)}; set it to a number from 1 to 65535`,
    );
  }
  return {
    empty,
    git,
    crdFolders: crds.map(path => existing('--crds', path, 'folder')),
    configFiles: config.map(path => existing('--config', path, 'file')),
    kubeconfig:
      kubeconfig === undefined
        ? undefined
        : existing('--kubeconfig', kubeconfig, 'file'),
    generatorAddress: onLoopback(
      address ?? env.ARGOCD_PLUGIN_GENERATOR_BIND_ADDRESS,
    ),
    home: env.BERTH_HOME ? resolve(env.BERTH_HOME) : inRepository('.berth'),
    port: Number(port),
  };
}

/** The demo opens no port to other machines, so an address without a host means loopback. */
function onLoopback(address = ''): string | undefined {
  if (['', '0'].includes(address.trim())) return undefined;
  const port = Number(
    /^(?:127\.0\.0\.1|localhost)?:(\d+)$/.exec(address.trim())?.[1],
  );
  if (port >= 1 && port <= 65535) return `127.0.0.1:${port}`;
  throw new Error(
    `The generator's address is ${JSON.stringify(address)}, and the demo stays on loopback; write it like --${GENERATOR_FLAG}=:4355`,
  );
}

function readFlags(args: string[]) {
  const many = { type: 'string', multiple: true } as const;
  try {
    return parseArgs({
      args,
      options: {
        empty: { type: 'boolean' },
        git: { type: 'boolean' },
        crds: many,
        config: many,
        kubeconfig: { type: 'string' },
        [GENERATOR_FLAG]: { type: 'string' },
      },
    }).values;
  } catch (error) {
    throw new Error(
      `${(error as Error).message.split(/\.\s/)[0]}; see ./scripts/start --help`,
    );
  }
}

function existing(flag: string, path: string, kind: 'file' | 'folder'): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory() !== (kind === 'folder'))
    throw new Error(
      `${flag} ${path}: there is no such ${kind}; correct the path`,
    );
  return resolve(path);
}
