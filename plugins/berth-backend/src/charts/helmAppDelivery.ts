import { sameKind, type KubeObject, type Live } from '@berth/kube';
import { APP, describeLayer, isOptional, type App } from '@berth/manifests';
import {
  appCreatePermission,
  appUpdatePermission,
  type AppLayerChange,
} from '@berth/plugin-berth-common';
import type { KindDelivery } from '../platform/clusters/contributions';
import type { Visit } from '../platform/http/Visit';
import { AppView } from './routes/AppView';
import { replaceApp } from './routes/changeApp';
import { createApp } from './routes/createApp';
import { editableApp } from './routes/editable';
import type { ReviewChange } from './routes/reviewChange';
import { isMissing } from './values/sightLayers';

export function helmAppDelivery(review: ReviewChange): KindDelivery {
  const write = (visit: Visit, manifest: KubeObject, stored?: Live) =>
    stored
      ? replaceApp(
          visit.asking({
            body: { manifest, version: editableApp.versionOf(stored as App) },
          }),
          review,
        )
      : createApp(visit.asking({ body: { app: manifest } }), review);
  return {
    covers: type => sameKind(type, APP),
    typeOf: () => 'HelmApp',
    permissions: { create: appCreatePermission, update: appUpdatePermission },
    manifestOf: object => editableApp.manifestOf(object as App),
    withoutDefaults: manifest => manifest,
    effectsOf({ before, after }) {
      const { name, version } = ((after ?? before) as App).spec;
      if (!name) return ['Its values are merged again'];
      if (!after) return ['Helm uninstalls all that the chart made'];
      return [
        `Helm ${before ? 'upgrades the release to' : 'installs'} ${name} ${version}`,
      ];
    },
    promotion: {
      kinds: [APP],
      versionField: 'version',
      // Hostnames, replicas and resources are among the values of its layers.
      localFields: ['config', 'userConfig', 'extraConfigs', 'kubeConfig'],
      relocate: (spec, { from, to }) =>
        JSON.parse(JSON.stringify(spec), (key, value) =>
          /^(catalogN|n)amespace$/.test(key) && value === from ? to : value,
        ),
      write,
      async check(visit, manifest, stored) {
        const written = await write(visit, manifest, stored);
        const { unchecked }: Partial<AppLayerChange> = Buffer.isBuffer(written)
          ? JSON.parse(`${written}`)
          : {};
        const view = await AppView.ofNew(visit, manifest as App);
        const missing = (await view.sightings())
          .filter(each => isMissing(each) && !isOptional(each.ref))
          .map(({ ref }) => `The layer ${describeLayer(ref)} does not exist`);
        return {
          obstacles: [view.problem ?? [], missing].flat(),
          warnings: [unchecked ?? []].flat(),
        };
      },
    },
  };
}
