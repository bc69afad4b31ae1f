import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import type { KubeClient, Live } from '@berth/kube';
import { checkObjectName } from '@berth/manifests';
import {
  applicationReadPermission,
  configCreatePermission,
  configDeletePermission,
  configUpdatePermission,
  type ConfigKind,
} from '@berth/plugin-berth-common';
import {
  abilityTo,
  ALLOWED,
  insist,
  refused,
} from '../../platform/access/abilities';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { managerOf } from '../../platform/editing/gitOps';
import { refuseTakenName, Writer } from '../../platform/editing/Writer';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Visit } from '../../platform/http/Visit';
import { lookUp } from '../routes/lookUp';
import { configInUse } from './configInUse';
import {
  CONFIG_KINDS,
  entriesOf,
  ownerOf,
  withValues,
  type ConfigObject,
} from './ConfigObject';
import { outlines } from './outlines';
import { usesIn } from './usesIn';

const MAX_LISTED = 2_000;
const PERMISSIONS = {
  create: configCreatePermission,
  update: configUpdatePermission,
  delete: configDeletePermission,
};

type Verb = keyof typeof PERMISSIONS;

/** Every read and write goes to the cluster as the caller. No reply holds a Secret's value, or anything made from one. */
export const configRoutes = {
  async listConfig(visit) {
    const namespace = visit.namespace!;
    const client = await readerOf(visit);
    const lists = await Promise.all(
      CONFIG_KINDS.map(async kind =>
        (await outlines(client, kind, namespace, MAX_LISTED))?.map(item => ({
          kind,
          name: item.metadata.name,
          owner: ownerOf(item),
        })),
      ),
    );
    if (!lists.some(Boolean))
      throw new NotAllowedError(
        `You may not list ConfigMaps or Secrets in ${namespace}`,
      );
    const usesOf = await usesIn(visit);
    const { items, total } = pageOf(
      lists.flatMap(list => list?.slice(0, MAX_LISTED) ?? []),
      visit.query,
      { keyOf: ({ kind, name }) => `${name} ${kind}` },
    );
    return {
      items: items.map(item => ({
        ...item,
        usedBy: usesOf(item.kind, item.name).usedBy,
      })),
      total,
      mayCreate: {
        ConfigMap: await allowedByRights(visit, 'ConfigMap', 'create'),
        Secret: await allowedByRights(visit, 'Secret', 'create'),
      },
      unread: CONFIG_KINDS.flatMap((kind, at) => {
        const list = lists[at];
        if (!list) return `You may not list ${kind}s in ${namespace}.`;
        return list.length > MAX_LISTED
          ? `Only the first ${MAX_LISTED} ${kind}s are listed.`
          : [];
      }),
    };
  },

  async getConfig(visit) {
    const target = targetOf(visit);
    const { kind, name } = target;
    const stored = await (await readerOf(visit)).find<ConfigObject>(target);
    const { usedBy, keys } = (await usesIn(visit))(kind, name);
    const entries = stored ? entriesOf(stored) : [];
    const held = new Set(entries.map(({ key }) => key));
    const ability = (verb: Verb) => {
      const state = stored ? allowedByState(stored, verb) : ALLOWED;
      return state.allowed ? allowedByRights(visit, kind, verb) : state;
    };
    return {
      kind,
      name,
      usedBy,
      entries,
      missingKeys: keys.filter(key => !held.has(key)),
      version: stored && versionOf(stored),
      owner: stored && ownerOf(stored),
      managedBy: stored && managerOf(stored),
      abilities: {
        save: await ability(stored ? 'update' : 'create'),
        delete: stored ? await ability('delete') : refused('It does not exist'),
      },
    };
  },

  async getConfigInUse(visit) {
    await visit.require(applicationReadPermission);
    return configInUse(await lookUp(visit), visit);
  },

  async createConfig(visit) {
    const { apiVersion, kind, ...metadata } = targetOf(visit);
    const object = withValues({ apiVersion, kind, metadata }, visit.body);
    const made = await Writer.as(visit)
      .create(object)
      .catch(refuseTakenName(object));
    visit.auditMeta.keys = Object.keys(visit.body.values);
    return { version: versionOf(made) };
  },

  async changeConfig(visit) {
    const { version, values, remove = [] } = visit.body;
    const { after } = await Writer.as(visit).replace(
      seen(visit, version, 'update'),
      stored => withValues(stored, visit.body),
    );
    Object.assign(visit.auditMeta, {
      keys: Object.keys(values),
      removedKeys: remove,
    });
    return { version: versionOf(after) };
  },

  deleteConfig: visit =>
    Writer.as(visit).delete(seen(visit, visit.query.version, 'delete')),
} satisfies Partial<Handlers>;

/** Not a hash of the content, as for other kinds: a guess at a password could be tested against that. */
function versionOf({ metadata }: ConfigObject): string {
  return metadata.resourceVersion!;
}

function targetOf({ params, namespace }: Visit) {
  const kind = CONFIG_KINDS.find(each => each === params.kind);
  if (!kind) throw new InputError('The kind must be ConfigMap or Secret');
  refuseIfAny(checkObjectName('name', params.name));
  return { apiVersion: 'v1', kind, namespace: namespace!, name: params.name };
}

async function readerOf(visit: Visit): Promise<KubeClient> {
  const { cluster } = visit;
  return cluster.client.as((await visit.callerAfresh()).identityIn(cluster));
}

function allowedByRights(visit: Visit, kind: ConfigKind, verb: Verb) {
  const right = { apiVersion: 'v1', kind, namespace: visit.namespace, verb };
  return abilityTo(visit, PERMISSIONS[verb], right, `${kind}s`);
}

function allowedByState(stored: ConfigObject, verb: Verb) {
  const what = `${stored.kind} ${stored.metadata.name}`;
  const owner = ownerOf(stored);
  if (owner) return refused(`${what} is kept by ${owner}; change it there`);
  return stored.immutable && verb === 'update'
    ? refused(`${what} is immutable; create another in its place`)
    : ALLOWED;
}

function seen(visit: Visit, version: string, verb: Verb) {
  const target = targetOf(visit);
  const read = async (): Promise<Live<ConfigObject>> => {
    const stored = await visit.client.find<ConfigObject>(target);
    if (!stored)
      throw new NotFoundError(
        `There is no ${target.kind} ${target.name} in ${target.namespace}`,
      );
    insist(allowedByState(stored, verb));
    return stored;
  };
  return { kind: { versionOf }, read, version };
}
