import { NotFoundError } from '@backstage/errors';
import { refOf, type Live } from '@berth/kube';
import {
  APP,
  describeFindings,
  isOptional,
  KINDS,
  sameAddress,
  type App,
  type LayerAddress,
} from '@berth/manifests';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { Writer } from '../../platform/editing/Writer';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { addressOf, isMissing } from '../values/sightLayers';
import { AppView } from './AppView';
import { editableApp, readApp } from './editable';
import type { ReviewChange } from './reviewChange';

function seenBy(
  { client, params: { namespace, name } }: Visit,
  version: string,
) {
  const read = async () => {
    const stored = await client.find<App>({ ...APP, namespace, name });
    if (!stored)
      throw new NotFoundError(`There is no App ${namespace}/${name}`);
    return stored as Live<App>;
  };
  return { kind: editableApp, read, version };
}

const objectAt = ({ kind, name, namespace }: LayerAddress) => ({
  ...KINDS.configMap,
  kind,
  metadata: { name, namespace },
});

/** Replaces the App's spec. A layer that it names for the first time, and that does not exist, is created empty. */
export async function replaceApp(
  visit: VisitTo<'replaceApp'>,
  review: ReviewChange,
): Promise<Buffer> {
  const wanted = readApp(visit.body.manifest);
  const view = (await AppView.open(visit)).refusingServices();
  const writer = Writer.as(visit);
  let reply!: Buffer;
  await writer.replace<App>(seenBy(visit, visit.body.version), async stored => {
    const changed = editableApp.withManifest(stored, wanted);
    await writer.trial.update(changed);
    const [now, next] = [view.of(stored), view.of(changed)];
    if (describeFindings(next.findings) !== describeFindings(now.findings))
      refuseIfAny(next.findings);
    const had = now.layers;
    const seen = await next.sightings();
    const added = seen.filter(
      ({ ref }) =>
        !isOptional(ref) && !had.some(each => sameAddress(each, ref)),
    );
    const missing = added.filter(
      each =>
        isMissing(each) && each.ref.namespace === stored.metadata.namespace,
    );
    const created = missing.map(({ ref }) => addressOf(ref));
    for (const address of created) await writer.trial.create(objectAt(address));
    reply = await review(visit, {
      now,
      next,
      field: 'spec',
      sightings: seen.map(each =>
        missing.includes(each)
          ? { ...each, object: { kind: each.ref.kind } }
          : each,
      ),
      added: added.map(({ ref }) => ref),
      rest: { created },
    });
    if (!writer.dryRun)
      for (const address of created) await writer.create(objectAt(address));
    return changed;
  });
  return reply;
}

/** The controller then uninstalls the release. */
export async function deleteApp(visit: VisitTo<'deleteApp'>): Promise<void> {
  const { version, withLayers } = visit.query;
  const view = await AppView.open(visit);
  const writer = Writer.as(visit);
  const found = await Promise.all(
    (withLayers ? view.ownLayers : []).map(address =>
      visit.client.find(refOf(objectAt(address))),
    ),
  );
  const layers = found.filter(layer => layer !== undefined);
  // So that a lack of rights leaves everything.
  for (const layer of layers) await writer.trial.remove(layer);
  await writer.delete(seenBy(visit, version));
  if (visit.staging) visit.staging.about = refOf(view.app);
  for (const layer of layers) await writer.remove(layer);
}
