import { install } from '@berth/local-cluster';
import { expect } from '@playwright/test';
import { CLUSTER_FAULTS, LOST_NODE } from './clusterFaults';
import { CONTAINER_FAULTS } from './containerFaults';
import { LOOK_ALIKES } from './lookAlikes';
import { objectsOf } from './objects';

const POD = { apiVersion: 'v1', kind: 'Pod' };
const NODE = { apiVersion: 'v1', kind: 'Node' };

export const CORPUS = Object.entries({
  ...LOOK_ALIKES,
  ...CONTAINER_FAULTS,
  ...CLUSTER_FAULTS,
}).map(([name, each]) => ({
  state: 'degraded',
  ...each,
  name,
  the: objectsOf(name, each.namespace ? name : 'faults'),
}));

const namespace = (name, labels) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels },
});

const GATEWAY = {
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'Gateway',
  metadata: { name: 'public', namespace: 'traefik' },
  spec: {
    gatewayClassName: 'traefik',
    listeners: [
      {
        name: 'http',
        port: 80,
        protocol: 'HTTP',
        hostname: '*.faults.test',
        allowedRoutes: { namespaces: { from: 'All' } },
      },
    ],
  },
};

const volume = (name, accessMode, node) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    storageClassName: name,
    capacity: { storage: '1Gi' },
    accessModes: [accessMode],
    local: { path: '/var/lib/volumes/9' },
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [
          {
            matchExpressions: [
              { key: 'kubernetes.io/hostname', operator: 'In', values: [node] },
            ],
          },
        ],
      },
    },
  },
});

const storageFor = node => [
  volume('single', 'ReadWriteOncePod', node),
  volume('remote', 'ReadWriteOnce', 'elsewhere'),
  {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name: 'cloud' },
    provisioner: 'disks.example.com',
  },
];

/** Applies every case at once, and then makes the changes that some need. */
export async function applyCorpus(client) {
  const [node] = (await client.list(NODE)).items;
  await install(client, [
    GATEWAY,
    ...storageFor(node.metadata.name),
    namespace('faults'),
    ...CORPUS.flatMap(each =>
      each.namespace ? namespace(each.name, each.namespace) : [],
    ),
  ]);
  await addSilentNode(client);
  await install(
    client,
    CORPUS.flatMap(({ objects, the }) => objects(the, node.metadata.name)),
  );
  await reportRunning(client, await podOf(client, 'lost-node'));

  for (const name of ['rollout', 'paused', 'bad-rollout', 'stuck-terminating'])
    await podOf(client, name, ({ status }) => status.phase === 'Running');
  for (const { later, isDeletedLater, the, name } of CORPUS) {
    if (later) await install(client, later(the));
    if (isDeletedLater)
      await client.delete({ ...POD, name, namespace: 'faults' });
  }
}

async function podOf(client, name, holds = () => true) {
  const labelSelector = `backstage.io/kubernetes-id=${name}`;
  const find = async () =>
    (await client.list(POD, { labelSelector })).items.find(holds);
  await expect.poll(find, { timeout: 180_000 }).toBeDefined();
  return find();
}

/** A node that reports once, and never again. The controllers do the rest. Its taint is in every message of the scheduler. */
async function addSilentNode(client) {
  await client.create({
    ...NODE,
    metadata: { name: LOST_NODE },
    spec: { taints: [{ key: 'dedicated', effect: 'NoSchedule' }] },
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  });
}

/** The last that the silent node's kubelet would have said. */
function reportRunning(client, { metadata }) {
  const status = {
    phase: 'Running',
    conditions: ['PodScheduled', 'ContainersReady', 'Ready'].map(type => ({
      type,
      status: 'True',
    })),
  };
  return client.patch(
    { ...POD, ...metadata },
    { type: 'merge', body: { status } },
    { subresource: 'status' },
  );
}
