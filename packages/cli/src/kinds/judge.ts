import {
  APP,
  APPLICATION,
  CATALOG,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  ROUTING,
  SKIP_JOB,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import { judgeApp, judgeCatalog } from './judgeApp';
import { judgePaas, judgePaasConfig, judgePaasNs } from './judgePaas';
import { judgeApplication, judgeRouting, judgeSkipJob } from './judgeWorkload';
import type { Verdict } from './Verdict';
import type { World } from './World';

type Judge = (
  source: Source<never>,
  world: World,
) => Verdict | Promise<Verdict>;

const JUDGES: Record<string, Judge> = {
  [APP.kind]: judgeApp,
  [APPLICATION.kind]: judgeApplication,
  [CATALOG.kind]: judgeCatalog,
  [PAAS.kind]: judgePaas,
  [PAAS_CONFIG.kind]: judgePaasConfig,
  [PAAS_NS.kind]: judgePaasNs,
  [ROUTING.kind]: judgeRouting,
  [SKIP_JOB.kind]: judgeSkipJob,
};

/** Validates and renders a resource that `admit` accepted, with the functions that its controller uses. */
export async function judge(source: Source, world: World): Promise<Verdict> {
  return JUDGES[source.manifest.kind](source as Source<never>, world);
}
