import { sameKind, type KubeObject } from '@berth/kube';
import type { TabContribution } from '../../platform/clusters/contributions';
import { editableApp } from './editable';
import { knownKindsIn } from './knownKinds';
import { offerFor, type Offer } from './offers';
import { Passwords } from './Passwords';

/** Adds the operators' kinds that Berth may watch, without their passwords. */
export const operandsOnTab: TabContribution = {
  kindsIn: async cluster =>
    (await knownKindsIn(cluster)).watchable.map(({ resource }) => {
      const [group, apiVersion] = resource.apiVersion.split('/');
      return { group, apiVersion, plural: resource.plural };
    }),
  async mask(objects, { type, cluster }) {
    if (type !== 'customresources') return objects;
    const { offers } = await knownKindsIn(cluster);
    return objects.map(object => withoutPasswords(object, offers));
  },
};

/** The annotations that hold a copy of a spec go too. */
function withoutPasswords(object: KubeObject, offers: Offer[]): KubeObject {
  const { metadata } = object;
  const first = offers.find(({ summary }) => sameKind(summary, object));
  const offer = offerFor(offers, first?.summary.name ?? '', metadata.namespace);
  const { paths, exist, spec, status } = new Passwords(object, offer);
  if (paths.length === 0 && !exist) return object;
  const annotations = editableApp.own(object, 'annotations');
  return { ...object, metadata: { ...metadata, annotations }, spec, status };
}
