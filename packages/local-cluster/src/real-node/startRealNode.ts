import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { KubeClient, type KubeObject } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { ControlPlane } from '../control-plane/ControlPlane';
import type { Authority } from '../control-plane/pki';
import { install } from '../install';
import { LOOPBACK } from '../loopback';
import { findOnPath, type Program } from '../Program';
import { addOns, gatewayStandIns, VOLUME_FOLDERS } from './addOns';
import { ARCHIVE_TAG, buildImage } from './buildImage';
import { installTools, type Tools } from './installTools';
import {
  API_SERVICE_ADDRESS,
  NODE_ADDRESS,
  PREPARE_NODE,
  REGISTRY,
  TRAEFIK_ADDRESS,
} from './network';
import { nodeConfigs } from './nodeConfigs';
import { Sandbox } from './Sandbox';

export interface RealNodeOptions {
  /** Installed before the controllers start. A CRD takes the place of the stand-in of its name. */
  objects?: KubeObject[];
  /** Gives up on starting. */
  signal?: AbortSignal;
}

export interface RealNode {
  /** The API server, on the machine's loopback. */
  url: string;
  /** The path of the administrator's kubeconfig. */
  kubeconfig: string;
  /** Acts as the administrator. */
  client: KubeClient;
  /** Signs the API server's certificate, and any that a test needs. */
  authority: Authority;
  /** Traefik's ports on the machine's loopback. */
  ports: { http: number; https: number };
  /** The folder with the log of each of the node's programs. */
  logs: string;
  /** Puts an archive from `buildImage` into the node's registry, and resolves with the image's name there. */
  push(archive: string, nameAndTag: string): Promise<string>;
  /** Opens a port on the machine's loopback that leads to the `address:port` of a pod or a Service. */
  forward(target: string): Promise<number>;
  stop(): Promise<void>;
}

const BUSYBOX = `FROM scratch
COPY busybox /bin/
ENV PATH=/bin
RUN ["/bin/busybox", "--install", "-s", "/bin"]
CMD ["sleep", "2147483647"]`;

/**
 * Starts a cluster of one node that runs real containers: a kubelet, containerd, kube-proxy, CoreDNS, a registry and
 * Traefik. It installs what it lacks, and changes nothing on the machine. Nothing is left running if it fails.
 */
export async function startRealNode(
  options: RealNodeOptions = {},
): Promise<RealNode> {
  const tools = await installTools();
  const sandbox = await Sandbox.start(tools, 'own');
  let plane: ControlPlane | undefined;
  let client: KubeClient | undefined;
  const stop = async () => {
    client?.close();
    await plane?.stop();
    await sandbox.stop();
  };
  try {
    plane = await prepare(sandbox);
    client = KubeClient.fromFile(plane.kubeconfig, { timeoutMs: 60_000 });
    const [push] = await Promise.all([
      startRuntime(sandbox, tools),
      startControlPlane(plane, client, sandbox, options),
    ]);
    await startKubelet(sandbox, client, options.signal);
    return {
      url: plane.url,
      kubeconfig: plane.kubeconfig,
      client,
      authority: plane.authority,
      ports: {
        http: await sandbox.forward(`${TRAEFIK_ADDRESS}:80`),
        https: await sandbox.forward(`${TRAEFIK_ADDRESS}:443`),
      },
      logs: sandbox.path('logs'),
      push,
      forward: target => sandbox.forward(target),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function prepare(sandbox: Sandbox): Promise<ControlPlane> {
  await sandbox.lendPrograms(
    ...['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'],
    ...['kubelet', 'kube-proxy', 'coredns', 'traefik'],
  );
  await sandbox.run('sh', '-ec', PREPARE_NODE);
  await sandbox.run('mkdir', '-p', ...VOLUME_FOLDERS);
  const plane = await ControlPlane.prepare(sandbox.folder, true, {
    enter: (command, args) => sandbox.enter(command, args),
    names: [NODE_ADDRESS, API_SERVICE_ADDRESS, 'kubernetes.default.svc'],
    flags: {
      'kube-apiserver': {
        'bind-address': '0.0.0.0',
        'advertise-address': NODE_ADDRESS,
        'endpoint-reconciler-type': 'lease',
        'disable-admission-plugins': '',
      },
      'kube-controller-manager': { controllers: '*' },
    },
  });
  for (const port of plane.clientPorts)
    await sandbox.forward(`${LOOPBACK}:${port}`, port);
  const serving = await plane.authority.issue('kubelet', {
    names: [NODE_ADDRESS],
  });
  await sandbox.write(nodeConfigs(sandbox.folder, serving));
  return plane;
}

/** Starts containerd, and the registry with the image that holds each pod's namespaces. */
async function startRuntime(
  sandbox: Sandbox,
  tools: Tools,
): Promise<RealNode['push']> {
  const containerd = sandbox.start('containerd', ['--config=containerd.toml']);
  const registry = sandbox.start('docker-registry', ['serve', 'registry.json']);
  const port = await sandbox.forward(REGISTRY);
  const push = async (archive: string, nameAndTag: string) => {
    await promisify(execFile)(findOnPath('oras', tools.path)!, [
      ...['copy', '--from-oci-layout', `${archive}:${ARCHIVE_TAG}`],
      ...['--to-plain-http', `${LOOPBACK}:${port}/${nameAndTag}`],
    ]);
    return `${REGISTRY}/${nameAndTag}`;
  };
  const busybox = await buildImage({
    name: 'busybox',
    dockerfile: BUSYBOX,
    context: `${tools.debian}/bin`,
    files: ['busybox'],
  });
  await registry.until(() => fetch(`http://${LOOPBACK}:${port}/v2/`));
  await push(busybox, 'busybox:1');
  await containerd.until(() => sandbox.run('ctr', 'version'));
  return push;
}

async function startControlPlane(
  plane: ControlPlane,
  client: KubeClient,
  sandbox: Sandbox,
  { objects = [], signal }: RealNodeOptions,
): Promise<void> {
  await plane.startEtcd(signal);
  await plane.startApiServer(signal);
  const given = new Set(objects.map(({ metadata }) => metadata.name));
  await install(client, [
    ...gatewayStandIns().filter(({ metadata }) => !given.has(metadata.name)),
    ...addOns(sandbox.path('bin')),
    ...objects,
  ]);
  plane.startControllers();
}

/** Resolves once DNS and Traefik are ready, which takes every part of the node. */
async function startKubelet(
  sandbox: Sandbox,
  client: KubeClient,
  signal?: AbortSignal,
): Promise<void> {
  const programs: Program[] = [
    sandbox.start('kube-proxy', ['--config=kube-proxy.json']),
    sandbox.start('kubelet', [
      '--config=kubelet.json',
      '--kubeconfig=kubeconfig',
      `--node-ip=${NODE_ADDRESS}`,
    ]),
  ];
  const addOnsAreReady = async () => {
    const { items } = await client.list(KINDS.deployment);
    const waiting = items.find(({ status }) => !status?.readyReplicas);
    if (waiting) throw new Error(`${waiting.metadata.name} has no ready pod`);
  };
  await Promise.all(
    programs.map(program => program.until(addOnsAreReady, { signal })),
  );
}
