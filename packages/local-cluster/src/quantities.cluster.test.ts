import { parseQuantity } from '@berth/manifests';
import fc from 'fast-check';
import { startLocalCluster } from './startLocalCluster';

// `manifests` may import no other package, so its check against the API server lives here.
it('reads quantities as the API server does', async () => {
  const cluster = await startLocalCluster({
    controllers: false,
    standIns: false,
  });
  const theirs = text =>
    cluster.client
      .create(
        {
          apiVersion: 'v1',
          kind: 'ResourceQuota',
          metadata: { name: 'q', namespace: 'default' },
          spec: { hard: { cpu: text } },
        },
        { dryRun: true },
      )
      .then(
        ({ spec }) => parseQuantity(spec.hard.cpu),
        () => undefined,
      );
  // The server rounds a stored quota up to thousandths.
  const ours = text =>
    parseQuantity(text) === undefined
      ? undefined
      : ((parseQuantity(text) + 999_999n) / 1_000_000n) * 1_000_000n;
  const quantity = fc.stringMatching(
    /^\+?(\d{1,3}|\d{1,2}[.,]\d{0,4}|\.\d)(|n|u|m|k|K|M|G|T|Ki|Mi|Gi|Ti|ki|GB| Mi|e\d|E-\d)$/,
  );
  try {
    await fc.assert(
      fc.asyncProperty(quantity, async text =>
        expect(String(ours(text))).toBe(String(await theirs(text))),
      ),
      { seed: 1, numRuns: 400 },
    );
  } finally {
    await cluster.stop();
  }
});
