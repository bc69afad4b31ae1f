import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { KubeClient } from '@berth/kube';
import { lowerPriority } from '../../platform/workers/lowerPriority';
import { openTunnel } from './openTunnel';

/** The name that `args` give the chart. */
export const CHART_FILE = './chart.tgz';
const MAX_OUTPUT = 16_384;
const MAX_PRINTED = 16 * 2 ** 20;
const DEFAULT_TIMEOUT = '5m';
const MAX_TIMEOUT_MS = 60 * 60_000;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000 };
/** Helm's timeout is for each step, such as a hook. The whole run gets three of them, and this. */
const GRACE_MS = 60_000;

export interface HelmRun {
  command: string;
  args: string[];
  namespace: string;
  client: KubeClient;
  /** As an App writes it, such as `1m30s`. */
  timeout?: string;
  chart?: Uint8Array;
  /** Values come this way, so that they touch neither the disk nor the list of processes. */
  input?: string;
  signal: AbortSignal;
}

/** Helm ran and failed. `output` may quote any value, so it is not in the message. */
export class HelmError extends Error {
  constructor(
    readonly output: string,
    /** What the chart needs outside any namespace, if that is why. */
    readonly clusterWide: { kind: string; name: string }[] = [],
  ) {
    super('Helm failed');
  }
}

/** Runs Helm with no shell, in an empty folder, and with nothing of this process's environment but `PATH`. Gives what it printed. */
export async function runHelm(run: HelmRun): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'berth-helm-'));
  const tunnel = await openTunnel(run.client);
  try {
    const kubeconfig = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'berth', cluster: { server: tunnel.url } }],
      contexts: [
        {
          name: 'berth',
          context: { cluster: 'berth', namespace: run.namespace },
        },
      ],
      'current-context': 'berth',
    };
    await writeFile(join(folder, 'kubeconfig'), JSON.stringify(kubeconfig), {
      mode: 0o600,
    });
    if (run.chart) await writeFile(join(folder, CHART_FILE), run.chart);
    return await execute(run, folder, tunnel.url);
  } finally {
    await tunnel.close();
    await rm(folder, { recursive: true, force: true });
  }
}

function execute(run: HelmRun, folder: string, url: string): Promise<string> {
  const { command, args, input, signal } = run;
  const timeoutMs = millisecondsIn(run.timeout ?? DEFAULT_TIMEOUT);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(command, [...args, `--timeout=${timeoutMs}ms`], {
      cwd: folder,
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        KUBECONFIG: join(folder, 'kubeconfig'),
      },
      stdio: 'pipe',
      signal,
      timeout: 3 * timeoutMs + GRACE_MS,
      killSignal: 'SIGKILL',
    });
    lowerPriority(child);
    let [printed, output] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', text => {
      if (printed.length < MAX_PRINTED) printed += text;
    });
    child.stderr.setEncoding('utf8').on('data', text => {
      if (output.length < MAX_OUTPUT) output += text;
    });
    child.stdin.on('error', () => {}).end(input);
    child.on('error', (error: NodeJS.ErrnoException) =>
      reject(
        error.code === 'ENOENT'
          ? new Error(
              `${command} was not found; have an administrator install Helm 4, or set layeredConfig.helm.command`,
            )
          : error,
      ),
    );
    child.on('close', code => {
      if (code === 0) resolve(printed);
      else if (code === null)
        reject(new Error('Helm was stopped before it had finished'));
      else
        reject(new HelmError(output.slice(0, MAX_OUTPUT).replaceAll(url, '')));
    });
  });
}

function millisecondsIn(duration: string): number {
  let sum = 0;
  for (const [, amount, unit] of duration.matchAll(/([\d.]+)(ms|s|m)/g))
    sum += Number(amount) * UNIT_MS[unit];
  return Math.min(Math.ceil(sum), MAX_TIMEOUT_MS);
}
