import { WATCHED, type Facts } from '@berth/health';
import { groupOf, sameKind, type Kind, type Live } from '@berth/kube';
import { SUBSCRIPTION } from '@berth/manifests';
import { operatorAppReadPermission } from '@berth/plugin-berth-common';
import type { HealthSource } from '../../platform/clusters/contributions';
import { judgeApp } from './judgeApp';
import { knownKindsIn } from './knownKinds';
import { offerFor } from './offers';
import { checkOperator } from './runChecks';

const ruledKind = (kind: Kind) => WATCHED.find(each => sameKind(each, kind));

/** A CSV may claim any kind, but cannot make apps of Deployments or of OLM's own objects. */
const canBeApp = (kind: Kind) =>
  (ruledKind(kind)?.type ?? 'customresources') === 'customresources' &&
  groupOf(kind.apiVersion) !== groupOf(SUBSCRIPTION.apiVersion);

export const operatorAppHealth: HealthSource = async cluster => {
  const known = await knownKindsIn(cluster);
  return known.watchable
    .filter(({ resource }) => resource.namespaced && canBeApp(resource))
    .map(({ name, resource: { apiVersion, kind } }) => {
      // The rules know a Certificate, and one with an owner is a part of that.
      const isRuled = Boolean(ruledKind({ apiVersion, kind }));
      return {
        apiVersion,
        kind,
        type: 'OperatorApp',
        permission: operatorAppReadPermission,
        async judge(app: Live, facts: Facts) {
          const { namespace, ownerReferences = [] } = app.metadata;
          const offer = offerFor(known.offers, name, namespace);
          if (!offer || (isRuled && ownerReferences.length > 0))
            return undefined;
          const { problem } = await checkOperator(
            { cluster },
            { offer, kind, namespace },
          );
          return judgeApp(app, offer, problem, facts);
        },
      };
    });
};
