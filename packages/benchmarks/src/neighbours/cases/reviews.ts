import { sleep, type KubeObject } from '@berth/kube';
import { eventually } from '@berth/local-cluster';
import { inWorkers, range } from '../../harness';
import { report } from '../../report';
import { requestsServed } from '../../requestsServed';
import { applicationOf, binding, namespaceNamed } from '../../objects';
import type { Probe } from '../Probe';
import type { PortalRig } from '../startRig';

const PROJECTS = 300;

/** Each project has an Application, a member of its own, and one who is in them all. */
export async function reviews(rig: PortalRig, probe: Probe): Promise<void> {
  const { client } = rig.cluster;
  await inWorkers(range(PROJECTS), async at => {
    const namespace = `project-${at}`;
    for (const object of [
      namespaceNamed(namespace),
      binding(`member-${at}`, 'edit', { namespace }),
      binding('everywhere', 'edit', { namespace }),
      applicationOf(
        { name: 'web', namespace },
        'registry.example.com/web:1.0.0',
      ),
    ])
      await client.create<KubeObject>(object);
  });
  const asker = async (user: string, path: string, field: string) => {
    const call = await rig.as(user);
    return async (expected: number) => {
      const reply = await (await call(path)).json();
      if (reply[field]?.length !== expected)
        throw new Error(`${path} gave ${JSON.stringify(reply).slice(0, 200)}`);
    };
  };
  const listAs = (at: number) => asker(`member-${at}`, '/deployables', 'items');
  const warmUp = await listAs(PROJECTS - 1);
  await eventually(() => warmUp(1));

  const reviewsFor = async (work: () => Promise<void>) => {
    const served = () => requestsServed(client, /resource="\w*reviews"/);
    const before = await served();
    await work();
    return (await served()) - before;
  };
  const list = await listAs(0);
  const options = await asker(
    'everywhere',
    '/application-options',
    'namespaces',
  );
  report(
    `reviews, for the first list of a member of one project in ${PROJECTS}`,
    await reviewsFor(() => list(1)),
    { atMost: 15 },
  );
  console.log(
    `reviews: ${await reviewsFor(() => options(PROJECTS))} for the form's options of a member of all`,
  );
  await probe.beside('reviews', async () => {
    for (let poll = 0; poll < 5; poll++)
      await Promise.all([list(1), options(PROJECTS), sleep(2_000)]);
  });
}
