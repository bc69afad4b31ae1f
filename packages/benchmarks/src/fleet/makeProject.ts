import {
  refOf,
  type KubeClient,
  type KubeObject,
  type Live,
} from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { range } from '../harness';
import { applicationOf, binding, namespaceNamed, paasOf } from '../objects';
import { deploymentSpec, podSpec } from '../tab/scenario';

export const APPS = 10;
export const PODS = 6;
const BROKEN_ONE_IN = 20;

const LONG_AGO = '2026-01-01T00:00:00Z';

const condition = (type: string, status: string) => ({
  type,
  status,
  reason: type,
  message: '',
  lastTransitionTime: LONG_AGO,
});

export function podStatus(crashing: boolean) {
  const [{ name, image }] = podSpec.containers;
  const exit = {
    exitCode: 1,
    reason: 'Error',
    startedAt: LONG_AGO,
    finishedAt: LONG_AGO,
  };
  return {
    phase: 'Running',
    podIP: '10.0.0.1',
    conditions: [condition('Ready', crashing ? 'False' : 'True')],
    containerStatuses: [
      {
        name,
        image,
        imageID: image,
        ready: !crashing,
        restartCount: crashing ? 5 : 0,
        state: crashing
          ? { waiting: { reason: 'CrashLoopBackOff' } }
          : { running: { startedAt: LONG_AGO } },
        lastState: crashing ? { terminated: exit } : {},
      },
    ],
  };
}

export const setStatus = (
  client: KubeClient,
  object: KubeObject,
  status: object,
) =>
  client.patch(
    refOf(object),
    { type: 'merge', body: { status } },
    { subresource: 'status', timeoutMs: 120_000 },
  );

/** A project with all that the controllers and a kubelet would make of it, since none of them runs. */
export async function makeProject(
  client: KubeClient,
  index: number,
): Promise<void> {
  const project = `project${index}`;
  const namespace = `${project}-dev`;
  const make = async (
    object: KubeObject,
    { owner, status }: { owner?: Live; status?: object } = {},
  ) => {
    const ownerReferences = owner && [
      {
        ...refOf(owner),
        namespace: undefined,
        uid: owner.metadata.uid,
        controller: true,
      },
    ];
    const made = await client.create(
      { ...object, metadata: { ...object.metadata, ownerReferences } },
      { timeoutMs: 120_000 },
    );
    if (status) await setStatus(client, made, status);
    return made;
  };
  const applied = {
    conditions: [{ ...condition('Ready', 'True'), observedGeneration: 1 }],
  };
  const paas = await make(
    paasOf(project, index, {
      quota: { 'limits.cpu': '8' },
      namespaces: { dev: {} },
    }),
    { status: applied },
  );
  await make(namespaceNamed(namespace), { owner: paas });
  await make({
    ...KINDS.serviceAccount,
    metadata: { name: 'default', namespace },
  });
  await make(binding(`member-${index}`, 'cluster-admin', { namespace }));
  for (const app of range(APPS)) {
    const crashing = (index * APPS + app) % BROKEN_ONE_IN === 0;
    const labels = { app: `app${app}` };
    const metadata = { name: `app${app}`, namespace, labels };
    const spec = deploymentSpec(labels, PODS);
    const ready = crashing ? 0 : PODS;
    const counts = {
      observedGeneration: 1,
      replicas: PODS,
      readyReplicas: ready,
      availableReplicas: ready,
    };
    const application = await make(
      applicationOf(metadata, podSpec.containers[0].image),
      { status: applied },
    );
    await make(
      {
        ...KINDS.service,
        metadata,
        spec: { clusterIP: 'None', selector: labels, ports: [{ port: 80 }] },
      },
      { owner: application },
    );
    const deployment = await make(
      { ...KINDS.deployment, metadata, spec },
      { owner: application, status: { ...counts, updatedReplicas: PODS } },
    );
    const replicaSet = await make(
      { apiVersion: 'apps/v1', kind: 'ReplicaSet', metadata, spec },
      { owner: deployment, status: counts },
    );
    for (const pod of range(PODS))
      await make(
        {
          ...KINDS.pod,
          metadata: { ...metadata, name: `app${app}-${pod}` },
          spec: { ...podSpec, nodeName: 'node' },
        },
        { owner: replicaSet, status: podStatus(crashing) },
      );
  }
}
