import {
  describeRef,
  messageOf,
  refOf,
  sleep,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';

const SERVED_WITHIN_MS = 30_000;

interface Crd extends KubeObject {
  spec: {
    group: string;
    names: { kind: string };
    versions: { name: string; served: boolean }[];
  };
}

/** Applies objects in the given order, CRDs first, and waits until those are served. */
export async function install(
  client: KubeClient,
  objects: KubeObject[],
): Promise<void> {
  const apply = (object: KubeObject) =>
    client
      .apply(object, {
        fieldManager: 'berth-local-cluster',
        force: true,
        timeoutMs: 60_000,
      })
      .catch(error => {
        throw new Error(`${describeRef(refOf(object))}: ${messageOf(error)}`);
      });
  const isCrd = (object: KubeObject): object is Crd =>
    object.kind === 'CustomResourceDefinition';
  const crds = objects.filter(isCrd);
  await Promise.all(crds.map(apply));
  for (const crd of crds) await served(client, crd);
  for (const object of objects) if (!isCrd(object)) await apply(object);
}

async function served(
  client: KubeClient,
  { metadata, spec }: Crd,
): Promise<void> {
  const version = spec.versions.find(candidate => candidate.served);
  if (!version) return;
  const kind = {
    apiVersion: `${spec.group}/${version.name}`,
    kind: spec.names.kind,
  };
  const startedAt = performance.now();
  while (!(await client.discovery.find(kind).catch(() => undefined))) {
    if (performance.now() - startedAt > SERVED_WITHIN_MS) {
      throw new Error(
        `CustomResourceDefinition ${metadata.name} is not served; its conditions say why`,
      );
    }
    client.discovery.forget(kind.apiVersion);
    await sleep(50);
  }
}
