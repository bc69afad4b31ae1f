import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { install } from './install';
import { freePorts, LOOPBACK } from './loopback';
import { Program } from './Program';
import { NODE_NAME } from './simulated-node/pod';
import type { LocalCluster } from './startLocalCluster';

const ACCOUNT = { name: 'prometheus', namespace: 'kube-system' };
const RBAC = 'rbac.authorization.k8s.io';

/** A real Prometheus on loopback, which scrapes the simulated node through the API server. `folder` keeps its data between runs. */
export async function startPrometheus(
  cluster: LocalCluster,
  options: { folder?: string; scrapeSeconds?: number } = {},
) {
  const {
    folder = mkdtempSync(join(tmpdir(), 'berth-prometheus-')),
    scrapeSeconds = 5,
  } = options;
  const metadata = { name: 'prometheus-stand-in' };
  const rights = [
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata,
      rules: [{ apiGroups: [''], resources: ['nodes/proxy'], verbs: ['get'] }],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', ...metadata },
      subjects: [{ kind: 'ServiceAccount', ...ACCOUNT }],
    },
  ];
  await install(cluster.client, rights);
  mkdirSync(folder, { recursive: true });
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return name;
  };
  const job = {
    job_name: 'simulated-node',
    scheme: 'https',
    metrics_path: `/api/v1/nodes/${NODE_NAME}/proxy/metrics/cadvisor`,
    tls_config: { ca_file: write('ca.pem', cluster.ca) },
    authorization: { credentials: await cluster.tokenFor(ACCOUNT) },
    static_configs: [{ targets: [new URL(cluster.url).host] }],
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
