import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import { Type } from '@sinclair/typebox';
import { ListOf } from '../api/lists';
import type { Route } from '../api/Route';
import {
  expecting,
  Fields,
  List,
  OneOf,
  Optional,
  Text,
  text,
} from '../api/schema';
import { ObjectAddress } from '../platform/schemas';
import {
  HistoryChange,
  HistoryEntry,
  HistoryOnset,
  HistoryPage,
} from './schemas';

const HISTORY = '/clusters/:cluster/history';
const permission = kubernetesResourcesReadPermission;
const read = { method: 'get', permission, onAnyCluster: true } as const;

export const historyRoutes = {
  queryHistory: {
    ...read,
    method: 'post',
    readOnly: true,
    path: `${HISTORY}/query`,
    summary:
      'The timeline of some objects or of a project, as far as the caller may read it',
    body: Fields({
      /** A part, such as a Helm app's Deployment, stands for the whole. */
      objects: Optional(List(ObjectAddress, { maxItems: 50 })),
      project: Optional(text),
      only: Optional(OneOf(['changes'])),
      before: Optional(
        Text("A page's `next`.", {
          pattern: '^[0-9]{1,15}$',
          ...expecting('the "next" of a page'),
        }),
      ),
      limit: Optional(
        Type.Integer({
          minimum: 1,
          maximum: 200,
          description: '25 by default.',
        }),
      ),
    }),
    reply: HistoryPage,
  },
  listRevisions: {
    ...read,
    path: `${HISTORY}/revisions`,
    summary:
      "An object's latest 200 revisions with their times, the latest first. There are none where history is off",
    query: Fields({ ...ObjectAddress.properties, namespace: text }),
    reply: ListOf(HistoryEntry),
  },
  getHistoryOnset: {
    ...read,
    path: `${HISTORY}/onset`,
    summary:
      "When a problem began, and what changed just before. The parameters are those of the problem's object",
    query: Fields({ namespace: text, uid: text }),
    reply: HistoryOnset,
  },
  getHistoryChange: {
    ...read,
    path: `${HISTORY}/entries/:id`,
    summary:
      'An entry with its diff, and for a revision what a rollback would replace',
    reply: HistoryChange,
  },
  rollBack: {
    method: 'post',
    path: `${HISTORY}/entries/:id/rollback`,
    summary:
      'Sets an object back to a revision, as the caller, who also needs the permission to edit its kind',
    permission,
    body: Fields({
      version: Text(
        'From `getHistoryChange`. If the object has changed since, the reply is 409.',
      ),
    }),
    reply: ObjectAddress,
    dryRun: { status: 200 },
    proposable: true,
    audit: { eventId: 'rollback', dryRun: { dryRun: true } },
  },
} as const satisfies Record<string, Route>;
