import { inTurn, intentOf, type Live, type WatchCache } from '@berth/kube';
import {
  describeFindings,
  isProtected,
  KINDS,
  PAAS,
  type Paas,
  type PaasConfig,
  type Rules,
} from '@berth/manifests';
import type { ProjectsUnderConfig } from '@berth/plugin-berth-common';
import { observePaas } from '../controller/observePaas';

interface Standing extends ProjectsUnderConfig {
  /** What the PaasConfig asked, and the held namespaces as they were. */
  basis: { intent: string; namespaces: (Live | undefined)[] };
}

/** Whatever else changes a plan also changes the status of its Paas, which is then a new object. */
const standings = new WeakMap<Paas, Standing>();

/** The projects that are invalid under the active PaasConfig, and the namespaces that it holds, by name. */
export async function surveyProjects(
  config: Live<PaasConfig>,
  cache: WatchCache,
  rules: Rules,
): Promise<ProjectsUnderConfig> {
  const [paases, namespaces] = await cache.synced(PAAS, KINDS.namespace);
  const intent = intentOf(config);
  const isCurrent = ({ basis, held }: Standing) =>
    basis.intent === intent &&
    held.every(({ name }, at) => namespaces.get(name) === basis.namespaces[at]);
  const all: Standing[] = [];
  for (const paas of paases.list()) {
    if (paas.metadata.deletionTimestamp || !paas.spec) continue;
    let standing = standings.get(paas);
    if (!standing || !isCurrent(standing)) {
      await inTurn();
      const { findings, held } = await observePaas(paas, cache, rules);
      const project = paas.metadata.name;
      standing = {
        basis: {
          intent,
          namespaces: held.map(({ name }) => namespaces.get(name)),
        },
        failing:
          findings.length > 0
            ? [{ name: project, message: describeFindings(findings) }]
            : [],
        held: held.map(({ name, cause, parent, acknowledged }) => ({
          name,
          project,
          cause,
          parent,
          acknowledged,
          protected: isProtected(paas),
        })),
      };
      standings.set(paas, standing);
    }
    all.push(standing);
  }
  const byName = (a: { name: string }, b: { name: string }) =>
    a.name < b.name ? -1 : 1;
  return {
    failing: all.flatMap(({ failing }) => failing).sort(byName),
    held: all.flatMap(({ held }) => held).sort(byName),
  };
}
