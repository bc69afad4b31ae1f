import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { mockCredentials } from '@backstage/backend-test-utils';
import { sleep } from '@berth/kube';
import { install } from '@berth/local-cluster';
import { component } from '../__testUtils__/harness';
import { grant } from '../__testUtils__/workloads';
import { FULL, Rig, startFaultCluster, TIMEOUT_MS } from './__testUtils__/Rig';
import { SUBJECTS } from './__testUtils__/subjects';

// The warm-up fills the caches, some of which keep entries for a minute.
const WARM_UP_MS = FULL ? 120_000 : 2_000;
const CHURN_MS = FULL ? 600_000 : 5_000;
const NAMES = ['a', 'b', 'c', 'd'];

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

it(
  'keeps memory and connections flat while resources and streams come and go',
  async () => {
    const cluster = await startFaultCluster();
    const subject = SUBJECTS.find(({ title }) => title === 'Application');
    await install(cluster.client, subject.around('churn'));
    await grant(cluster, 'reader', {
      subject: { kind: 'User', name: 'reader' },
    });
    const rig = await Rig.start(
      cluster,
      SUBJECTS,
      undefined,
      NAMES.map(name => component(name)),
    );

    async function watchUntil(name, change, witness) {
      const closing = new AbortController();
      const response = await fetch(
        `${rig.backend.url}/resources/workloads/stream`,
        {
          method: 'POST',
          headers: {
            Authorization: mockCredentials.user.header('user:default/reader'),
            'Content-Type': 'application/json',
          },
          body: JSON.stringify({ entityRef: `component:default/${name}` }),
          signal: closing.signal,
        },
      );
      await change();
      let seen = '';
      for await (const text of response.body.pipeThrough(
        new TextDecoderStream(),
      )) {
        seen += text;
        if (seen.includes(witness)) break;
      }
      closing.abort();
      expect(seen).toContain(witness);
    }

    let rounds = 0;
    async function churn(ms) {
      for (const end = performance.now() + ms; performance.now() < end;) {
        const name = NAMES[rounds++ % NAMES.length];
        const image = `registry.example.com/web:round-${rounds}`;
        const metadata = { name, namespace: 'churn' };
        const spec = { ...subject.second(name), image };
        await watchUntil(
          name,
          () => cluster.client.create({ ...subject.kind, metadata, spec }),
          image,
        );
        await cluster.client.delete({ ...subject.kind, ...metadata });
        await sleep(400);
      }
      await rig.settle(async () =>
        expect(
          (await cluster.client.list({ apiVersion: 'v1', kind: 'Pod' })).items,
        ).toEqual([]),
      );
      gc();
      return {
        heap: process.memoryUsage().heapUsed,
        connections: rig.proxy.open,
        timers: process
          .getActiveResourcesInfo()
          .filter(type => type === 'Timeout').length,
      };
    }

    try {
      const before = await churn(WARM_UP_MS);
      const after = await churn(CHURN_MS);
      if (FULL) console.log({ rounds, before, after });
      expect(after.heap).toBeLessThan(before.heap * 1.05);
      expect(after.connections).toBeLessThan(before.connections + 10);
      expect(after.timers).toBeLessThan(before.timers + 5);
    } finally {
      await rig.stop();
      await cluster.stop();
    }
  },
  TIMEOUT_MS,
);
