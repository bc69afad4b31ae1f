import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { KubeObject } from '@berth/kube';
import type { INode } from 'kubernetes-models/v1';
import { freePorts, LOOPBACK } from './loopback';
import { Program } from './Program';
import { NODE_NAME } from './simulated-node/pod';
import type { LocalCluster } from './startLocalCluster';

/** A real Prometheus on loopback, which scrapes the simulated node. `folder` keeps its data between runs. */
export async function startPrometheus(
  cluster: LocalCluster,
  options: { folder?: string; scrapeSeconds?: number } = {},
) {
  const {
    folder = mkdtempSync(join(tmpdir(), 'berth-prometheus-')),
    scrapeSeconds = 5,
  } = options;
  const node = await cluster.client.get<KubeObject & INode>({
    apiVersion: 'v1',
    kind: 'Node',
    name: NODE_NAME,
  });
  const { cert, key } = await cluster.issueCertificate();
  mkdirSync(folder, { recursive: true });
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return name;
  };
  const job = {
    job_name: 'simulated-node',
    scheme: 'https',
    metrics_path: '/metrics/cadvisor',
    tls_config: {
      ca_file: write('ca.pem', cluster.ca),
      cert_file: write('client.pem', cert),
      key_file: write('client.key', key),
    },
    static_configs: [
      {
        targets: [
          `${LOOPBACK}:${node.status!.daemonEndpoints!.kubeletEndpoint!.Port}`,
        ],
      },
    ],
  };
  const config = {
    global: { scrape_interval: `${scrapeSeconds}s` },
    scrape_configs: [job],
  };
  const [port] = await freePorts(1);
  const url = `http://${LOOPBACK}:${port}`;
  const program = new Program('Prometheus', {
    command: 'prometheus',
    args: [
      `--config.file=${write('config.json', JSON.stringify(config))}`,
      `--web.listen-address=${LOOPBACK}:${port}`,
      '--storage.tsdb.retention.time=8d',
    ],
    cwd: folder,
    logFile: join(folder, 'log'),
  });
  await program.until(async () => {
    if (!(await fetch(`${url}/-/ready`)).ok) throw new Error('it is starting');
  });
  return {
    url,
    async stop() {
      await program.stop();
      if (!options.folder) rmSync(folder, { recursive: true });
    },
  };
}
