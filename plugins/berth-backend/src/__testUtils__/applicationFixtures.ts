import { eventually, install } from '@berth/local-cluster';
import { APPLICATION, KINDS, ROUTING, SKIP_JOB } from '@berth/manifests';
import { readyIs } from './harness';

/** Makes a namespace, and gives short ways to act in it. */
export async function tenantIn(client, namespace, labels = {}) {
  await install(client, [
    { ...KINDS.namespace, metadata: { name: namespace, labels } },
  ]);
  const ref = (kind, name) => ({ ...kind, name, namespace });
  const create = (kind, name, spec) =>
    client.create({ ...kind, metadata: { name, namespace }, spec });
  const patch = (kind, name, body, options) =>
    client.patch(ref(kind, name), { type: 'merge', body }, options);
  return {
    ref,
    patch,
    app: (name, spec) =>
      create(APPLICATION, name, {
        image: 'shop/web:1',
        port: 8080,
        replicas: 0,
        ...spec,
      }),
    job: (name, spec) =>
      create(SKIP_JOB, name, { image: 'shop/job:1', ...spec }),
    routing: (name, spec) => create(ROUTING, name, spec),
    edit: (name, spec, kind = APPLICATION) => patch(kind, name, { spec }),
    setStatus: (kind, name, status) =>
      eventually(() =>
        patch(kind, name, { status }, { subresource: 'status' }),
      ),
    get: (kind, name) => client.get(ref(kind, name)),
    list: async kind => (await client.list(kind, { namespace })).items,
    ready: (name, expected = { status: 'True' }, kind = APPLICATION) =>
      readyIs(client, ref(kind, name), expected),
    /** Waits until the object matches, and resolves with it. */
    has: (kind, name, expected = {}) =>
      eventually(async () => {
        const live = await client.get(ref(kind, name));
        expect(live).toMatchObject(expected);
        return live;
      }),
    lacks: (kind, name) =>
      eventually(async () =>
        expect(await client.find(ref(kind, name))).toBeUndefined(),
      ),
    warns: (name, reasons, kind = APPLICATION) =>
      eventually(async () => {
        const { summary, warnings = [] } = (await client.get(ref(kind, name)))
          .status;
        expect(summary).toBeDefined();
        expect([...new Set(warnings.map(({ reason }) => reason))]).toEqual(
          reasons,
        );
      }),
  };
}
