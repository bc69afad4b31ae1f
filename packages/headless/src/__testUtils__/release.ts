import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import {
  freePorts,
  LOOPBACK,
  Program,
  schemalessCrd,
  startLocalCluster,
} from '@berth/local-cluster';

// eslint-disable-next-line no-restricted-syntax -- tests run from the source
export const ROOT = resolve(__dirname, '../../../..');
export const NAMESPACE = 'berth-system';
const GENERATOR_TOKEN = 'for-argo-cd';
const SERVICE_TOKEN = 'for-the-test-alone';

/** A local cluster that the chart is installed on. No container runs there, so `run` starts the Deployment's program here. */
export async function startRelease() {
  const cluster = await startLocalCluster({
    objects: [schemalessCrd('monitoring.coreos.com/v1', 'PrometheusRule')],
  });
  const folder = mkdtempSync(join(tmpdir(), 'berth-release-'));
  const programs = [];
  let files = 0;
  const write = text => {
    writeFileSync(join(folder, `${++files}.yaml`), text);
    return join(folder, `${files}.yaml`);
  };
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    KUBECONFIG: cluster.kubeconfig,
  };
  const sh = async script =>
    (
      await promisify(execFile)('bash', ['--norc', '-ec', script], {
        cwd: ROOT,
        env,
        maxBuffer: 2 ** 24,
      })
    ).stdout.trim();
  const helm = (command, values, root = ROOT) =>
    sh(
      `helm ${command} berth '${root}/deploy' -n ${NAMESPACE} --create-namespace -f '${write(JSON.stringify(values))}'`,
    );
  const read = (kind, name, apiVersion = 'v1') =>
    cluster.client.find({ apiVersion, kind, name, namespace: NAMESPACE });

  async function run({ webhookPort = 0, database, root = ROOT } = {}) {
    const [port, generatorPort, metricsPort] = await freePorts(3);
    const { serviceAccountName: name, containers } = (
      await read('Deployment', 'berth-headless', 'apps/v1')
    ).spec.template.spec;
    const tls = (await read('Secret', 'berth-webhooks'))?.data;
    const serviceAccountToken = await cluster.tokenFor({
      name,
      namespace: NAMESPACE,
    });
    const admission = tls && {
      bindAddress: `${LOOPBACK}:${webhookPort}`,
      certFile: write(atob(tls['tls.crt'])),
      keyFile: write(atob(tls['tls.key'])),
    };
    // Only what a pod would get from its surroundings is replaced.
    const outsideAPod = {
      backend: {
        listen: { host: LOOPBACK, port },
        database,
        auth: {
          externalAccess: [
            {
              type: 'static',
              options: { token: SERVICE_TOKEN, subject: 'test' },
            },
          ],
        },
      },
      kubernetes: {
        clusterLocatorMethods: [
          {
            type: 'config',
            clusters: [
              {
                name: 'local',
                url: cluster.url,
                caData: btoa(cluster.ca),
                authProvider: 'serviceAccount',
                serviceAccountToken,
              },
            ],
          },
        ],
      },
      berth: {
        argocd: { bindAddress: `${LOOPBACK}:${generatorPort}` },
        clusters: { local: { admission } },
      },
    };
    const configs = [
      (await read('ConfigMap', 'berth-headless')).data['app-config.yaml'],
      JSON.stringify(outsideAPod),
    ];
    const logFile = write('');
    const program = new Program('The headless backend', {
      command: process.execPath,
      args: [
        '--require',
        join(ROOT, 'scripts/lib/typescript.js'),
        'src/index.ts',
        ...configs.flatMap(text => ['--config', write(text)]),
      ],
      cwd: join(root, 'packages/headless'),
      env: {
        PATH: env.PATH,
        NODE_OPTIONS: containers[0].env.find(it => it.name === 'NODE_OPTIONS')
          ?.value,
        ARGOCD_GENERATOR_TOKEN: GENERATOR_TOKEN,
        OTEL_EXPORTER_PROMETHEUS_PORT: metricsPort,
      },
      logFile,
    });
    programs.push(program);
    const get = (at, path, token, init) =>
      fetch(`http://${LOOPBACK}:${at}${path}`, {
        headers: { Authorization: `Bearer ${token}` },
        ...init,
      });
    await program.until(async () =>
      expect((await get(port, '/.backstage/health/v1/readiness')).ok).toBe(
        true,
      ),
    );
    return {
      program,
      log: () => readFileSync(logFile, 'utf8'),
      metrics: async () => (await get(metricsPort, '/metrics')).text(),
      report: async () =>
        (
          await (
            await get(port, '/api/kubernetes/admin/clusters', SERVICE_TOKEN)
          ).json()
        ).items[0],
      /** The Paases with the capability, or the status of an error. */
      async generate(capability) {
        const body = JSON.stringify({ input: { parameters: { capability } } });
        const reply = await get(
          generatorPort,
          '/api/v1/getparams.execute',
          GENERATOR_TOKEN,
          { method: 'POST', body },
        );
        return reply.ok
          ? (await reply.json()).output.parameters.map(({ paas }) => paas)
          : reply.status;
      },
    };
  }

  return {
    cluster,
    sh,
    helm,
    read,
    run,
    addSampleProjects: () =>
      sh(`node -p "crypto.generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' })" > "$HOME/key"
          kubectl -n ${NAMESPACE} create secret generic paas-keys --from-file="$HOME/key"
          kubectl apply -f examples/demo/projects.yaml`),
    async stop() {
      await Promise.all(programs.map(program => program.stop(0)));
      await cluster.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

export const HEADLESS = {
  crds: { install: true },
  headless: { enabled: true, image: 'registry.example.com/berth:1' },
};
export const GENERATOR = {
  generator: { enabled: true, tokenSecret: 'argocd-token' },
};
