import { groupOf, refOf, type Live } from '@berth/kube';
import { operatorAppUpdatePermission } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import type { KindHistory } from '../../platform/clusters/contributions';
import { carryOver } from './carryOver';
import { editableApp } from './editable';
import { knownKindsIn } from './knownKinds';
import { noSuchKind, offerFor } from './offers';
import { Passwords } from './Passwords';
import { replaceApp } from './writeApp';

/** Throws if nothing says which of its fields are passwords. */
async function offerOf(cluster: Cluster, { apiVersion, kind, metadata }: Live) {
  const name = `${kind}.${groupOf(apiVersion)}`;
  const { offers } = await knownKindsIn(cluster);
  const offer = offerFor(offers, name, metadata.namespace);
  if (!offer) throw noSuchKind(name);
  return offer;
}

export const operatorAppHistory: KindHistory = {
  permission: operatorAppUpdatePermission,
  editable: editableApp,

  async conceal(cluster, live) {
    const passwords = new Passwords(live, await offerOf(cluster, live));
    return {
      spec: carryOver(live.spec, undefined, passwords.paths),
      hasPasswords: passwords.paths.length > 0 || passwords.exist,
    };
  },

  async setBack(visit, live, spec) {
    const offer = await offerOf(visit.cluster, live);
    const standIns = new Passwords(live, offer);
    return replaceApp(visit, {
      find: async () => ({ offer, live: await visit.client.get(refOf(live)) }),
      posted: {
        ...editableApp.manifestOf(live),
        spec: carryOver(spec, standIns.spec, standIns.paths),
      },
      version: editableApp.versionOf(live),
    });
  },
};
