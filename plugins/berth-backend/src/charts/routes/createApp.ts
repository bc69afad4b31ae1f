import {
  ConnectionError,
  hasStatus,
  refOf,
  type KubeObject,
} from '@berth/kube';
import {
  APP,
  AppSpec,
  describeLayer,
  KINDS,
  validateApp,
  type App,
} from '@berth/manifests';
import {
  InvalidResourceError,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';
import { refuseTakenName, Writer } from '../../platform/editing/Writer';
import { manifestReader } from '../../platform/http/manifestReader';
import type { VisitTo } from '../../platform/http/Visit';
import { layerRulesOf } from '../layers';
import { CHECK_VALUES_TEXT, checkValuesSize } from '../values/checkValuesText';
import { userLayerOf, withUserLayer } from './AppView';

const readApp = manifestReader<App>(APP, AppSpec, 'Namespaced');

/** Creates the App as the caller and, if there are `values`, its user layer. It makes both or neither. */
export async function createApp(
  visit: VisitTo<'createApp'>,
): Promise<KubeObject> {
  const writer = Writer.as(visit);
  const create = (wanted: App, by = writer) =>
    by.create(wanted).catch(refuseTakenName(wanted));
  const { values = '', ...given } = visit.body;
  const app = readApp(given.app);
  refuseIfAny(validateApp(app, layerRulesOf(visit.cluster)));
  if (!values.trim()) return create(app);

  checkValuesSize(values, 'values');
  const refuse = (message: string) =>
    new InvalidResourceError([{ field: 'values', message }]);
  if (app.spec.userConfig?.configMap)
    throw refuse('spec.userConfig.configMap names a user layer too; keep one');
  const address = userLayerOf(app.metadata);
  const { name, namespace } = address;
  // The App's own faults, such as a taken name, say more than those of its layer.
  // And only someone who may create it has a text parsed.
  await create(app, writer.trial);
  await visit.inWorker(CHECK_VALUES_TEXT, { text: values, field: 'values' });
  const layer = await writer
    .create({
      ...KINDS.configMap,
      metadata: { name, namespace },
      data: { values },
    })
    .catch(error => {
      throw hasStatus(error, 409)
        ? refuse(
            `${describeLayer(address)} exists; leave the values empty and name it in spec.userConfig, or delete it`,
          )
        : error;
    });
  try {
    return await create(withUserLayer(app));
  } catch (error) {
    // If no answer came, the App may exist and need its layer.
    if (!visit.dryRun && !(error instanceof ConnectionError))
      await writer.client.delete(refOf(layer), { uid: layer.metadata.uid });
    throw error;
  }
}
