import { Inventory } from '@berth/health';
import { viewOf } from '../diagnosis/ClusterView';

export const NOW = Date.parse('2026-01-01T12:00:00Z');
const ago = seconds => new Date(NOW - seconds * 1000).toISOString();

const KINDS = {
  pods: 'Pod',
  services: 'Service',
  deployments: 'Deployment',
  replicasets: 'ReplicaSet',
  statefulsets: 'StatefulSet',
  jobs: 'Job',
  cronjobs: 'CronJob',
  ingresses: 'Ingress',
};

export function item(type, name, { owner, metadata, ...fields } = {}) {
  return {
    type,
    object: {
      apiVersion: 'v1',
      kind: KINDS[type] ?? type,
      metadata: {
        name,
        namespace: 'shop',
        uid: `${type}/${name}`,
        creationTimestamp: ago(60),
        ownerReferences: owner && [
          { uid: owner.object.metadata.uid, controller: true },
        ],
        ...metadata,
      },
      ...fields,
    },
  };
}

/** Running and ready, unless `container` gives another status. */
export function pod(name, { container, spec, status, ...rest } = {}) {
  const ready = container ? (container.ready ?? false) : true;
  return item('pods', name, {
    metadata: { labels: { app: 'web' } },
    spec: {
      nodeName: 'node',
      containers: [{ name: 'app', image: 'web:1' }],
      ...spec,
    },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }],
      containerStatuses: [
        {
          name: 'app',
          ready,
          restartCount: 0,
          state: { running: { startedAt: ago(60) } },
          ...container,
        },
      ],
      ...status,
    },
    ...rest,
  });
}

const byUid = items =>
  new Map(items.map(each => [each.object.metadata.uid, each]));

export const inventory = (...items) => new Inventory(byUid(items));

export function view(items, { problems = [], ...state } = {}) {
  return viewOf(
    {
      cluster: { name: 'local' },
      items: byUid(items),
      errors: [],
      usage: {},
      ...state,
    },
    problems,
    NOW,
  );
}
