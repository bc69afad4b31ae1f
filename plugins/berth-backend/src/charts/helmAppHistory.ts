import { refOf, type KubeObject, type Live } from '@berth/kube';
import { layersOf, validateApp, type App } from '@berth/manifests';
import { appUpdatePermission } from '@berth/plugin-berth-common';
import { refuseIfAny } from '../platform/admission/InvalidResourceError';
import type { KindHistory } from '../platform/clusters/contributions';
import { Editable } from '../platform/editing/Editable';
import { Writer } from '../platform/editing/Writer';
import { layerRulesOf } from './layers';

const editable = new Editable();

/** A shared layer belongs to another namespace's readers. */
const ownLayersOf = (app: KubeObject) =>
  layersOf(app as App, undefined, {}).filter(
    ({ namespace }) => namespace === app.metadata.namespace,
  );

export const helmAppHistory: KindHistory = {
  permission: appUpdatePermission,
  editable,
  configOf: ownLayersOf,
  valuesOf: app =>
    ownLayersOf(app).find(
      ({ kind, role }) => kind === 'ConfigMap' && role === 'user',
    )?.name,
  setBack: (visit, live, spec) =>
    Writer.as(visit).replace(
      {
        kind: editable,
        read: () => visit.client.get(refOf(live)),
        version: editable.versionOf(live),
      },
      stored => {
        const app = { ...stored, spec } as Live<App>;
        refuseIfAny(validateApp(app, layerRulesOf(visit.cluster)));
        return app;
      },
    ),
};
