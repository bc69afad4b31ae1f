import {
  ConnectionError,
  hasStatus,
  refOf,
  type KubeObject,
} from '@berth/kube';
import {
  describeLayer,
  KINDS,
  sameAddress,
  validateApp,
  type App,
} from '@berth/manifests';
import {
  refuseField,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';
import { refuseTakenName, Writer } from '../../platform/editing/Writer';
import type { VisitTo } from '../../platform/http/Visit';
import { layerRulesOf } from '../layers';
import { checkValuesSize } from '../values/checkValuesText';
import type { Sighting } from '../values/sightLayers';
import { AppView, userLayerOf, withUserLayer } from './AppView';
import { readApp } from './editable';
import type { ReviewChange } from './reviewChange';

/** Creates the App as the caller and, if there are `values`, its user layer. It makes both or neither. */
export async function createApp(
  visit: VisitTo<'createApp'>,
  review: ReviewChange,
): Promise<KubeObject> {
  const writer = Writer.as(visit);
  const create = (wanted: App, by = writer) =>
    by.create(wanted).catch(refuseTakenName(wanted));
  const { values = '', ...given } = visit.body;
  const app = readApp(given.app);
  refuseIfAny(validateApp(app, layerRulesOf(visit.cluster)));
  checkValuesSize(values, 'values');

  const hasValues = values.trim() !== '';
  if (hasValues && app.spec.userConfig?.configMap)
    refuseField(
      'values',
      'spec.userConfig.configMap names a user layer too; keep one',
    );
  const address = userLayerOf(app.metadata);
  const { name, namespace } = address;
  // The App's own faults, such as a taken name, say more than those of its layer.
  // And only someone who may create it has a text parsed.
  await create(app, writer.trial);
  const next = await AppView.ofNew(visit, hasValues ? withUserLayer(app) : app);
  const edited = hasValues ? address : undefined;
  const typed = { kind: 'ConfigMap', data: { values } };
  // With no Catalog yet, no layer is read, and the typed one is checked alone.
  const seen = await next.sightings();
  await review(visit, {
    next,
    field: 'values',
    sightings: next.layers.flatMap((ref, at): Sighting[] =>
      edited && sameAddress(ref, edited)
        ? [{ ref, object: typed }]
        : seen.slice(at, at + 1),
    ),
    added: [],
    edited,
  });
  if (!hasValues) return create(app);

  const layer = await writer
    .create({
      ...KINDS.configMap,
      metadata: { name, namespace },
      data: { values },
    })
    .catch(error => {
      if (!hasStatus(error, 409)) throw error;
      return refuseField(
        'values',
        `${describeLayer(address)} exists; leave the values empty and name it in spec.userConfig, or delete it`,
      );
    });
  try {
    return await create(withUserLayer(app));
  } catch (error) {
    // If no answer came, the App may exist and need its layer.
    if (!visit.dryRun && !visit.staging && !(error instanceof ConnectionError))
      await writer.client.delete(refOf(layer), { uid: layer.metadata.uid });
    throw error;
  }
}
