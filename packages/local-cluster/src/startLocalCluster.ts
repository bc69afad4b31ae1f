import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KubeClient, type KubeObject, type Logger } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { ControlPlane } from './control-plane/ControlPlane';
import type { KeyPair } from './control-plane/pki';
import { install } from './install';
import { startOlm, type OlmOptions } from './olm/startOlm';
import { despiteLoad } from './persevere';
import { startSimulatedNode } from './simulated-node/startSimulatedNode';
import { StandIn } from './StandIn';
import { thirdPartyCrds } from './standInCrds';

export interface LocalClusterOptions {
  /** Keeps the data between runs. Without it, the data is deleted on `stop`. */
  folder?: string;
  /** Installed before the controllers start. A CRD takes the place of the stand-in of its name. */
  objects?: KubeObject[];
  /** `false` leaves out the stand-in CRDs. */
  standIns?: boolean;
  /** `false` runs only etcd and the API server: no controllers, scheduler or node. */
  controllers?: boolean;
  /** Runs the stand-in for OLM. It needs OLM's CRDs, or their stand-ins. */
  olm?: OlmOptions;
  /** Replaces or adds flags of `kube-apiserver`, named without their dashes. */
  apiServerFlags?: Record<string, string>;
  logger?: Logger;
  /** Gives up on starting. */
  signal?: AbortSignal;
}

type Account = { name: string; namespace: string };
type ClusterEntry = Record<
  'name' | 'url' | 'caData' | 'authProvider' | 'serviceAccountToken',
  string
>;

export interface LocalCluster {
  url: string;
  /** The PEM certificate that the API server's is signed with. */
  ca: string;
  /** The path of the administrator's kubeconfig. */
  kubeconfig: string;
  /** Acts as the administrator. */
  client: KubeClient;
  /** Resolves if a part of the control plane ends by itself. */
  crashed: Promise<Error>;
  /** A token for the ServiceAccount, which is created if need be. It lasts a year. */
  tokenFor(account: Account): Promise<string>;
  /** An item of Backstage's `clusters` setting that reaches the cluster as the ServiceAccount, by default Berth's. */
  entryFor(account?: Account): Promise<ClusterEntry>;
  /** A certificate for a server on loopback, signed like the API server's. */
  issueCertificate(): Promise<KeyPair>;
  /** Kills the API server, and starts it again on the same port. */
  restartApiServer(): Promise<void>;
  stop(): Promise<void>;
}

const QUIET: Logger = { info() {}, warn() {} };
const BERTH_ACCOUNT = { name: 'berth', namespace: 'berth-system' };
const YEAR_SECONDS = 365 * 86_400;

/** Starts a real control plane on loopback, with a simulated node. Nothing is left running if it fails. */
export async function startLocalCluster(
  options: LocalClusterOptions = {},
): Promise<LocalCluster> {
  const { objects = [], logger = QUIET, olm, signal } = options;
  const folder =
    options.folder ?? mkdtempSync(join(tmpdir(), 'berth-cluster-'));
  const plane = await ControlPlane.prepare(folder, !options.folder);
  const client = KubeClient.fromFile(plane.kubeconfig, { timeoutMs: 60_000 });
  const running: StandIn[] = [];
  const startStandIn = (start: (standIn: StandIn) => Promise<void>) =>
    despiteLoad(async () => {
      const standIn = new StandIn(client, plane.authority, logger);
      await start(standIn).catch(async error => {
        await standIn.stop();
        throw error;
      });
      running.push(standIn);
    });
  const stop = async () => {
    await Promise.all(running.map(standIn => standIn.stop()));
    client.close();
    await plane.stop();
    if (!options.folder) rmSync(folder, { recursive: true, force: true });
  };

  // Ends the calls that are waiting.
  const giveUp = () => client.close();
  signal?.addEventListener('abort', giveUp);
  try {
    await plane.startEtcd(signal);
    await plane.startApiServer(signal, options.apiServerFlags);
    const standIns =
      options.standIns === false
        ? []
        : await despiteLoad(() => missingStandIns(client, objects));
    await install(client, [...standIns, ...objects]);
    if (olm) await startStandIn(standIn => startOlm(standIn, olm));
    if (options.controllers !== false) {
      await startStandIn(startSimulatedNode);
      await plane
        .startControllers()
        .until(() => controllersAtWork(client, plane.authority.cert), {
          signal,
        });
    }
  } catch (error) {
    await stop();
    throw error;
  } finally {
    signal?.removeEventListener('abort', giveUp);
  }

  return {
    url: plane.url,
    ca: plane.authority.cert,
    kubeconfig: plane.kubeconfig,
    client,
    crashed: plane.crashed,
    tokenFor: account => tokenFor(client, account),
    entryFor: async (account = BERTH_ACCOUNT) => ({
      name: 'local',
      url: plane.url,
      caData: btoa(plane.authority.cert),
      authProvider: 'serviceAccount',
      serviceAccountToken: await tokenFor(client, account),
    }),
    issueCertificate: () => plane.authority.issue('webhook'),
    async restartApiServer() {
      await plane.stopProgram('kube-apiserver');
      await plane.startApiServer(undefined, options.apiServerFlags);
    },
    stop,
  };
}

/** A stand-in never replaces a real CRD, be it given now or installed in an earlier run. */
async function missingStandIns(
  client: KubeClient,
  given: KubeObject[],
): Promise<KubeObject[]> {
  const { items } = await client.list({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
  });
  const present = new Set(
    [...items, ...given].map(object => object.metadata.name),
  );
  return thirdPartyCrds().filter(crd => !present.has(crd.metadata.name));
}

/** The controller manager publishes this run's authority, and makes the account that pods need. */
async function controllersAtWork(
  client: KubeClient,
  ca: string,
): Promise<void> {
  const namespace = 'default';
  await client.get({ ...KINDS.serviceAccount, namespace, name: 'default' });
  const published = await client.get({
    ...KINDS.configMap,
    namespace,
    name: 'kube-root-ca.crt',
  });
  if (published.data?.['ca.crt'].trim() !== ca.trim())
    throw new Error('its controllers have not started');
}

async function tokenFor(
  client: KubeClient,
  metadata: Account,
): Promise<string> {
  const account = KINDS.serviceAccount;
  await install(client, [{ ...account, metadata }]);
  const request = {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'TokenRequest',
    spec: { expirationSeconds: YEAR_SECONDS },
  };
  const reply = await despiteLoad(() =>
    client.post<{ status: { token: string } }>(
      { ...account, ...metadata },
      request,
      { subresource: 'token' },
    ),
  );
  return reply.status.token;
}
