import { withCleanup } from '@berth/local-cluster';
import { layerEdit, missingVersion } from './cases/charts';
import { follows } from './cases/follows';
import { fiftyLayers, fortyApps, previews } from './cases/layers';
import { reviews } from './cases/reviews';
import { unrelated } from './cases/unrelated';
import { Probe } from './Probe';
import { startHeadlessRig, startPortalRig } from './startRig';

/** They share a cluster and a portal. A case sees what those before it left. */
const IN_PORTAL = {
  edit: layerEdit,
  unrelated,
  follows,
  previews,
  index: missingVersion,
  reviews,
  sync: fortyApps,
};
const NAMES = [...Object.keys(IN_PORTAL), 'layers'];

async function run(): Promise<void> {
  const named = process.argv.slice(2);
  if (!named.every(name => NAMES.includes(name)))
    throw new Error(`Name some of ${NAMES.join(', ')}, or none for all`);
  const isWanted = (name: string) => named.length === 0 || named.includes(name);

  const cases = Object.entries(IN_PORTAL).filter(([name]) => isWanted(name));
  if (cases.length > 0)
    await withCleanup(async onExit => {
      const rig = await startPortalRig(onExit);
      const probe = new Probe(rig);
      await probe.idle();
      for (const [, runCase] of cases) await runCase(rig, probe);
    });
  if (isWanted('layers'))
    await withCleanup(async onExit => {
      const rig = await startHeadlessRig(onExit);
      await fiftyLayers(rig, new Probe(rig));
    });
}

void run();
