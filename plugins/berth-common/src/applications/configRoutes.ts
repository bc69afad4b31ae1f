import { PageQuery, PartialPageOf } from '../api/lists';
import type { Route } from '../api/Route';
import { Fields, MapOf, Optional, Text, text, texts } from '../api/schema';
import {
  configCreatePermission,
  configDeletePermission,
  configReadPermission,
  configUpdatePermission,
} from '../permissions';
import { Ability } from '../platform/schemas';
import { ConfigDetails, ConfigInUse, ConfigSummary } from './configSchemas';

const ALL = '/clusters/:cluster/config/:namespace';
/** `:kind` is ConfigMap or Secret. */
const ONE = `${ALL}/:kind/:name`;
const read = { method: 'get', permission: configReadPermission } as const;
const version = Text(
  'From the details. If the object has changed since, the reply is 409.',
);
const values = MapOf(Text('In base64.'));
const saved = Fields({ version: text });
const mutation = (actionType: string) => ({
  eventId: 'config-mutate',
  meta: { actionType },
});

export const configObjectRoutes = {
  listConfig: {
    ...read,
    path: ALL,
    summary: "A namespace's ConfigMaps and Secrets, and what uses each",
    query: PageQuery,
    reply: Fields({
      ...PartialPageOf(ConfigSummary).properties,
      mayCreate: Fields({ ConfigMap: Ability, Secret: Ability }),
    }),
  },
  getConfig: {
    ...read,
    path: ONE,
    summary:
      "Its keys, a ConfigMap's text, and what uses it, also before it exists",
    reply: ConfigDetails,
  },
  getConfigInUse: {
    ...read,
    path: '/clusters/:cluster/deployables/:namespace/:kind/:name/config',
    summary:
      'The ConfigMaps and Secrets that it names, and whether its pods are older',
    reply: ConfigInUse,
  },
  createConfig: {
    method: 'post',
    path: ONE,
    summary: 'Creates a ConfigMap or a Secret, as the caller',
    permission: configCreatePermission,
    body: Fields({ values }),
    bodyLimit: '2mb',
    reply: saved,
    creates: true,
    proposable: true,
    audit: mutation('create'),
  },
  changeConfig: {
    method: 'patch',
    path: ONE,
    summary: 'Sets some keys and removes others, as the caller',
    permission: configUpdatePermission,
    body: Fields({ version, values, remove: Optional(texts) }),
    bodyLimit: '2mb',
    reply: saved,
    proposable: true,
    audit: mutation('update'),
  },
  deleteConfig: {
    method: 'delete',
    path: ONE,
    summary: 'Deletes it, as the caller, whether or not it is in use',
    permission: configDeletePermission,
    query: Fields({ version }),
    proposable: true,
    audit: mutation('delete'),
  },
} as const satisfies Record<string, Route>;
