import { createServer } from 'node:http';
import { refOf, sleep } from '@berth/kube';
import {
  eventually,
  install,
  listenOnLoopback,
  LOOPBACK,
  startChartRepository,
} from '@berth/local-cluster';
import { APP, CATALOG, KINDS } from '@berth/manifests';
import { range, timed, ROOT } from '../../harness';
import { median } from '../../load';
import { report } from '../../report';
import { appsReach, appWithLayer } from '../objects';
import type { Probe } from '../Probe';
import { NOISY, QUIET, type PortalRig } from '../startRig';

const INDEX_BYTES = 30_000_000;

const catalogAt = (URL: string, name: string) => ({
  ...CATALOG,
  metadata: { name, namespace: 'default' },
  spec: { repositories: [{ type: 'helm', URL }] },
});

/** Shaped as `helm repo index` writes it, with 200 versions of each chart. */
function largeIndex(): Buffer {
  const entry = (chart: string, version: string) => `  - apiVersion: v2
    appVersion: ${version}
    created: "2026-01-01T00:00:00Z"
    dependencies:
    - name: common
      repository: https://charts.example.com
      version: 2.x.x
    description: ${`${chart} does what it does. `.repeat(6)}
    digest: ${`${chart}${version}`.padEnd(64, '0')}
    home: https://example.com/${chart}
    keywords:
    - ${chart}
    - platform
    maintainers:
    - name: Platform
      url: https://example.com
    name: ${chart}
    urls:
    - ${chart}-${version}.tgz
    version: ${version}
`;
  let text = 'apiVersion: v1\nentries:\n';
  for (let at = 0; text.length < INDEX_BYTES; at++) {
    text += `  chart${at}:\n`;
    for (const minor of range(200)) text += entry(`chart${at}`, `1.${minor}.0`);
  }
  return Buffer.from(text);
}

/** Five Apps name a version that a 30 MB index lacks, for 30 s. Its server cannot revalidate, which is the costly case. */
export async function missingVersion(rig: PortalRig, probe: Probe) {
  const { client } = rig.cluster;
  const index = largeIndex();
  let fetches = 0;
  const server = createServer((_request, response) => {
    fetches++;
    response.end(index);
  });
  const url = `http://${LOOPBACK}:${await listenOnLoopback(server)}`;
  rig.onExit(() => server.close().closeAllConnections());
  const apps = range(5).map(at => ({
    ...APP,
    metadata: { name: `missing${at}`, namespace: NOISY },
    spec: { catalog: 'large', name: `chart${at}`, version: '9.0.0' },
  }));
  await probe.beside('index', async () => {
    await install(client, [catalogAt(url, 'large'), ...apps]);
    const status = 'app-version-not-found';
    await Promise.all([
      appsReach(client, { prefix: 'missing', count: apps.length, status }),
      sleep(30_000),
    ]);
  });
  report('index, fetches', fetches, { atMost: 2 });
  for (const app of apps) await client.delete(refOf(app));
}

/** From the write of a layer until Helm has changed the Deployment. */
export async function layerEdit({ cluster: { client }, onExit }: PortalRig) {
  const charts = await startChartRepository([
    { folder: `${ROOT}/examples/charts/hello`, versions: ['1.0.0'] },
  ]);
  onExit(charts.stop);
  const hello = { name: 'hello', namespace: QUIET };
  const spec = { catalog: 'small', name: 'hello', version: '1.0.0' };
  const objectsFor = (greeting: string) =>
    appWithLayer(hello, `replicas: 0\ngreeting: ${greeting}`, spec);
  await install(client, [
    catalogAt(charts.url, 'small'),
    ...objectsFor('first'),
  ]);
  const times: number[] = [];
  for (const greeting of range(5).map(at => `edit-${at}`)) {
    await appsReach(client, { prefix: 'hello', count: 1, status: 'deployed' });
    const redeploy = async () => {
      await install(client, objectsFor(greeting).slice(0, 1));
      await eventually(async () => {
        const live = await client.get({ ...KINDS.deployment, ...hello });
        if (!JSON.stringify(live.spec).includes(greeting))
          throw new Error('The Deployment has not changed');
      });
    };
    times.push(await timed(redeploy));
  }
  report('edit, ms until it is redeployed, the median of 5', median(times), {
    atMost: 1_000,
  });
}
