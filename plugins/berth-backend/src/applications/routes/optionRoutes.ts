import { InputError, NotAllowedError } from '@backstage/errors';
import { entryOf, type Deployable } from '@berth/manifests';
import { applicationCreatePermission } from '@berth/plugin-berth-common';
import { permitted } from '../../platform/access/abilities';
import type { Caller } from '../../platform/access/Caller';
import { writableNamespaces } from '../../platform/access/namespacesAllowing';
import type { Cluster } from '../../platform/clusters';
import type { Handlers } from '../../platform/http/createRouter';
import { outlines } from '../config/outlines';
import { renderContextOf } from '../renderContextOf';
import { callName } from './callsOf';
import { readType } from './lookUp';

const MAX_NAMES = 2_000;

type Lister = (
  caller: Caller,
  cluster: Cluster,
  namespace: string,
) => Promise<string[] | undefined>;

/** Lists as the caller, afresh, and keeps only the names. */
const live =
  (kind: string): Lister =>
  async (caller, cluster, namespace) => {
    const client = cluster.client.as(caller.identityIn(cluster));
    const found = await outlines(client, kind, namespace, MAX_NAMES);
    return found?.map(({ metadata }) => metadata.name);
  };

const cached =
  (...kinds: string[]): Lister =>
  async (caller, cluster, namespace) => {
    const names: string[] = [];
    for (const { apiVersion, kind } of kinds.map(readType)) {
      const type = { apiVersion, kind };
      const found = await cluster.cache.list<Deployable>(type, { namespace });
      if (await caller.may(cluster, { ...type, namespace, verb: 'list' }))
        names.push(...found.map(callName));
      else if (kind === kinds[0]) return undefined;
    }
    return names;
  };

const LISTERS = {
  applications: cached('Application'),
  callers: cached('Application', 'SKIPJob'),
  configmaps: live('ConfigMap'),
  persistentvolumeclaims: live('PersistentVolumeClaim'),
  secrets: live('Secret'),
};

/** What the forms offer. */
export const optionRoutes = {
  async getApplicationOptions(visit) {
    const { cluster, query } = visit;
    const { apiVersion, kind } = readType(query.kind ?? 'Application');
    const { site } = await renderContextOf(cluster, {
      apiVersion,
      kind,
      metadata: { name: '' },
    });
    const { allowed, reason } = await permitted(
      visit,
      applicationCreatePermission,
    );
    return {
      namespaces: allowed
        ? await writableNamespaces(visit, { apiVersion, kind })
        : [],
      reason,
      userId: site.userId,
      ownController: Boolean(cluster.brakesOf('applications')),
    };
  },

  async listApplicationChoices(visit) {
    const { type } = visit.params;
    const list = entryOf<Lister>(LISTERS, type);
    if (!list)
      throw new InputError(
        `The type must be one of ${Object.keys(LISTERS).join(', ')}`,
      );
    const { cluster, namespace } = visit;
    const names = await list(await visit.callerAfresh(), cluster, namespace!);
    if (!names)
      throw new NotAllowedError(`You may not list ${type} in ${namespace}`);
    return { items: names.sort().slice(0, MAX_NAMES) };
  },
} satisfies Partial<Handlers>;
