import { NotAllowedError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import {
  activeConfig,
  checkUsable,
  describeFindings,
  PAAS,
  PAAS_CONFIG,
  rulesFrom,
  type PaasConfig,
} from '@berth/manifests';
import {
  paasConfigUpdatePermission,
  type PaasConfigDetails,
} from '@berth/plugin-berth-common';
import { granted, permitted } from '../../platform/access/abilities';
import { managerOf } from '../../platform/editing/gitOps';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit } from '../../platform/http/Visit';
import {
  acknowledge,
  replaceConfig,
  withdrawAcknowledgement,
} from './configWrites';
import { editableConfig } from './editableConfig';
import { privateKeysOf } from './keysInUse';
import { readImpact } from './readImpact';
import { surveyProjects } from './surveyProjects';

/** Of each list in a reply. */
const MOST_ITEMS = 500;
/** The browser waits for 30 s. */
const PREVIEW_WITHIN_MS = 20_000;

export const configRoutes = {
  getPaasConfig: async visit => paasConfigDetails(await asOverseer(visit)),

  async previewPaasConfig(visit) {
    const deadline = performance.now() + PREVIEW_WITHIN_MS;
    return readImpact(
      visit.cluster,
      await replaceConfig(await asOverseer(visit), { dryRun: true }),
      { deadline, mostItems: MOST_ITEMS },
    );
  },

  async replacePaasConfig(visit) {
    const { after } = await replaceConfig(visit, { dryRun: false });
    return { version: editableConfig.versionOf(after) };
  },

  acknowledgeNamespaces: async visit => acknowledge(await asOverseer(visit)),
  withdrawAcknowledgement,
} satisfies Partial<Handlers>;

/** A reply that tells of every project is for those who may list them all. */
async function asOverseer<V extends Visit>(visit: V): Promise<V> {
  const { caller, cluster } = visit;
  const { user } = caller.namesIn(cluster);
  for (const kind of [PAAS_CONFIG, PAAS])
    if (!(await caller.may(cluster, { ...kind, verb: 'list' })))
      throw new NotAllowedError(
        `This is for the administrators of ${cluster.name}, where ${user} may not list ${kind.kind} resources`,
      );
  return visit;
}

async function paasConfigDetails(visit: Visit): Promise<PaasConfigDetails> {
  const { cluster } = visit;
  const { cache } = cluster;
  const configs = await cache.list(PAAS_CONFIG);
  const { config, problem } = activeConfig(configs);
  const { failing = [], held = [] } = config
    ? await surveyProjects(
        config as Live<PaasConfig>,
        cache,
        rulesFrom(cluster.settings),
      )
    : {};
  const stored = configs.length === 1 ? configs[0] : undefined;
  const edit = await permitted(visit, paasConfigUpdatePermission);
  return {
    config: stored && {
      manifest: { ...editableConfig.manifestOf(stored) },
      version: editableConfig.versionOf(stored),
      managedBy: managerOf(stored),
    },
    problem: problem ?? (describeFindings(checkUsable(config)) || undefined),
    counts: {
      projects: (await cache.list(PAAS)).length,
      failing: failing.length,
      held: held.length,
    },
    failing: failing.slice(0, MOST_ITEMS),
    held: held.slice(0, MOST_ITEMS),
    privateKeys: config && (await privateKeysOf(config, cache)),
    edit: edit.allowed
      ? await granted(
          visit,
          { ...PAAS_CONFIG, verb: 'update' },
          'The cluster does not let you update the PaasConfig',
        )
      : edit,
  };
}
