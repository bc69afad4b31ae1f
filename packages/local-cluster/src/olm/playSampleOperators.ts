import {
  keyOf,
  refOf,
  type Informer,
  type KubeClient,
  type KubeObject,
  type Live,
  type ObjectRef,
} from '@berth/kube';
import { CSV_TARGETS, KINDS, type Csv } from '@berth/manifests';
import { install } from '../install';
import { timestamp } from '../simulated-node/pod';
import type { StandIn } from '../StandIn';
import { groupOfApi, ownedBy } from './bundles';
import { referenceTo } from './referenceTo';
import { SAMPLE_GROUP } from './sampleBundle';
import { writeStatus } from './writeStatus';

type Instance = KubeObject & {
  spec?: { replicas?: number; resources?: object };
};
type StatefulSet = KubeObject & { status?: { readyReplicas?: number } };

const INSTANCE_LABEL = `${SAMPLE_GROUP}/instance`;

/** Plays the sample operators: while one has succeeded, each of its instances gets pods and a status. */
export function playSampleOperators(
  standIn: StandIn,
  csvs: Informer<Csv>,
): void {
  const { client, cache } = standIn;
  const instances = new Map<string, Informer>();
  const queue = standIn.queue('Sample operator,', 4, async key => {
    const ref: ObjectRef = JSON.parse(key);
    const instance = isServed(ref, csvs) && (await client.find<Instance>(ref));
    if (instance && !instance.metadata.deletionTimestamp)
      await reconcile(client, instance);
    return {};
  });
  const add = ({ apiVersion, kind, name, namespace }: ObjectRef) =>
    queue.add(JSON.stringify({ apiVersion, kind, name, namespace }));

  csvs.onChange(({ after }) => {
    if (after?.status?.phase !== 'Succeeded') return;
    for (const api of ownedBy(after)) {
      if (groupOfApi(api) !== SAMPLE_GROUP) continue;
      const known = instances.get(api.kind);
      if (known?.status().inSync) known.list().map(refOf).forEach(add);
      if (known) continue;
      const apiVersion = `${SAMPLE_GROUP}/${api.version}`;
      const informer = cache.informer({ apiVersion, kind: api.kind });
      informer.onChange(change => change.after && add(refOf(change.after)));
      instances.set(api.kind, informer);
    }
  });
  cache
    .informer({ ...KINDS.statefulSet, labelSelector: INSTANCE_LABEL })
    .onChange(({ before, after = before }) => {
      const { namespace, ownerReferences = [] } = after!.metadata;
      for (const owner of ownerReferences) add({ ...owner, namespace });
    });
}

function isServed(
  { kind, namespace = '' }: ObjectRef,
  csvs: Informer<Csv>,
): boolean {
  return csvs.list().some(csv => {
    const targets = csv.metadata.annotations?.[CSV_TARGETS];
    return (
      csv.status?.phase === 'Succeeded' &&
      ownedBy(csv).some(api => api.kind === kind) &&
      (targets === '' || targets?.split(',').includes(namespace))
    );
  });
}

async function reconcile(client: KubeClient, instance: Live<Instance>) {
  const objects = objectsOf(instance);
  await install(client, objects);
  const { metadata, status } = await client.get<StatefulSet>(refOf(objects[0]));
  const { replicas = 1 } = instance.spec ?? {};
  const count = Math.min(replicas, status?.readyReplicas ?? 0);
  const members = Array.from(
    { length: replicas },
    (_, index) => `${metadata.name}-${index}`,
  );
  const ready = count === replicas;
  await writeStatus(client, instance, {
    phase: ready ? 'Running' : 'Starting',
    serviceName: metadata.name,
    dashboard: `https://dashboards.example.com/${keyOf(instance.metadata)}`,
    members: {
      ready: members.slice(0, count),
      starting: members.slice(count),
    },
    conditions: [
      {
        type: 'Ready',
        status: ready ? 'True' : 'Unknown',
        reason: ready ? 'MembersReady' : 'MembersStarting',
        message: `${count} of ${replicas} members are ready`,
        observedGeneration: instance.metadata.generation,
      },
    ],
  });
  if (!instance.status) await client.create(createdEvent(instance));
}

function objectsOf(instance: Live<Instance>): KubeObject[] {
  const { replicas = 1, resources } = instance.spec ?? {};
  const kind = instance.kind.toLowerCase();
  const labels = { [INSTANCE_LABEL]: instance.metadata.uid };
  const metadata = {
    name: `${instance.metadata.name}-${kind}`,
    namespace: instance.metadata.namespace,
    labels,
    ownerReferences: [{ ...referenceTo(instance), controller: true }],
  };
  const image = `registry.example.com/samples/${kind}:1`;
  return [
    {
      ...KINDS.statefulSet,
      metadata,
      spec: {
        replicas,
        serviceName: metadata.name,
        podManagementPolicy: 'Parallel',
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name: 'main', image, resources }] },
        },
      },
    },
    {
      ...KINDS.service,
      metadata,
      spec: { selector: labels, ports: [{ port: 7000 }] },
    },
  ];
}

function createdEvent(instance: Live) {
  const { name, namespace } = instance.metadata;
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { generateName: `${name}.`, namespace },
    involvedObject: { ...referenceTo(instance), namespace },
    type: 'Normal',
    reason: 'Created',
    message: 'Created its StatefulSet and Service',
    lastTimestamp: timestamp(Date.now()),
  };
}
