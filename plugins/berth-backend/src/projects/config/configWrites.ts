import { ConflictError, NotFoundError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import {
  acknowledgedIn,
  activeConfig,
  checkPaasConfig,
  PAAS_CONFIG,
  PaasConfigSpec,
  rulesFrom,
  type PaasConfig,
} from '@berth/manifests';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import {
  withRetries,
  Writer,
  type Change,
} from '../../platform/editing/Writer';
import { manifestReader } from '../../platform/http/manifestReader';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { Keyring } from '../rules/Keyring';
import { choosePaasConfig } from '../rules/readPaasConfig';
import { acknowledging, editableConfig } from './editableConfig';
import { checkKeySecret } from './judgePaasConfig';
import { surveyProjects } from './surveyProjects';

const readManifest = manifestReader<PaasConfig>(
  PAAS_CONFIG,
  PaasConfigSpec,
  'Cluster',
);

async function readConfig({
  client,
  cluster,
}: Visit): Promise<Live<PaasConfig>> {
  const { items } = await client.list(PAAS_CONFIG);
  if (items.length !== 1) throw new ConflictError(activeConfig(items).problem);
  // The caller reads it next, and must see what stood in the way.
  cluster.cache.record(items[0]);
  return items[0];
}

/** Saves the posted manifest as the caller. The cluster may have no webhook, so its rules hold here too. */
export async function replaceConfig(
  visit: VisitTo<'replacePaasConfig'>,
  { dryRun }: { dryRun: boolean },
): Promise<Change<PaasConfig>> {
  const { manifest, version } = visit.body;
  const wanted = readManifest(manifest);
  const writer = Writer.as(visit, dryRun);
  const seen = { kind: editableConfig, read: () => readConfig(visit), version };
  return writer.replace(seen, async stored => {
    const next = editableConfig.withManifest(stored, wanted);
    refuseIfAny(checkPaasConfig(wanted));
    if (!Keyring.isSameIn(stored, wanted)) {
      // Berth looks for the Secret with its own rights, so only for someone who may make the change.
      await writer.trial.update(next);
      refuseIfAny(await checkKeySecret(wanted, visit.cluster));
    }
    return next;
  });
}

/** Lets held namespaces go. One cannot go without those that are nested under it. */
export function acknowledge(visit: VisitTo<'acknowledgeNamespaces'>) {
  const names = new Set(visit.body.namespaces.map(name => name.trim()));
  const { cluster } = visit;
  const fault = (message: string) => ({ field: 'namespaces', message });
  if (names.size === 0) refuseIfAny([fault('is empty; name a held namespace')]);
  return withRetries(async () => {
    const stored = await readConfig(visit);
    const config = choosePaasConfig([stored]);
    const { held } = await surveyProjects(
      config,
      cluster.cache,
      rulesFrom(cluster.settings),
    );
    const known = new Set(held.map(({ name }) => name));
    const all = new Set([...acknowledgedIn(config), ...names]);
    refuseIfAny([
      ...[...names]
        .filter(name => !known.has(name))
        .slice(0, 20)
        .map(name =>
          fault(`${JSON.stringify(name.slice(0, 64))} is not a held namespace`),
        ),
      ...held
        .filter(({ name, parent = '' }) => names.has(parent) && !all.has(name))
        .map(({ name, parent }) =>
          fault(`${name} is nested under ${parent}; name it too`),
        ),
    ]);
    return setAcknowledged(visit, stored, [...all]);
  });
}

export function withdrawAcknowledgement(visit: Visit) {
  const { name } = visit.params;
  return withRetries(async () => {
    const stored = await readConfig(visit);
    const names = acknowledgedIn(stored);
    if (!names.has(name))
      throw new NotFoundError(
        `The namespace ${name} is not acknowledged; its deletion may have begun`,
      );
    return setAcknowledged(
      visit,
      stored,
      [...names].filter(other => other !== name),
    );
  });
}

async function setAcknowledged(
  visit: Visit,
  stored: Live<PaasConfig>,
  acknowledged: string[],
) {
  await Writer.as(visit).patch(stored, acknowledging(stored, acknowledged));
  return { acknowledged };
}
