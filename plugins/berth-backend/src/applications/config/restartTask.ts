import { createHmac, hash } from 'node:crypto';
import {
  canonicalJson,
  keyOf,
  PAUSE_ANNOTATION,
  refOf,
  reviewAccess,
  splitKey,
  type KubeObject,
  type Live,
  type TaskContext,
  type TaskDefinition,
  type TaskWatch,
  type WatchCache,
} from '@berth/kube';
import {
  APPLICATION,
  DEPLOYABLE,
  entryOf,
  KINDS,
  missingConfig,
  RESTART_ON_CHANGE,
  type Application,
} from '@berth/manifests';
import { TermIndex } from '../../platform/caching/TermIndex';
import { jsonMapIn } from '../../platform/lenientJson';
import { isIgnored } from '../controller/scopes';
import { liveWorkload } from '../renderContextOf';
import type { ConfigObject } from './ConfigObject';

/** On the workload: a digest of each value that its pods were started with. */
const DIGESTS = 'berth.dev/config-digests';
/** On its pod template, where a change replaces the pods. */
const RESTARTED_FOR = 'berth.dev/restarted-for';
const RECHECK_RIGHTS_MS = 60_000;

type App = Live<KubeObject & Application>;

const optsIn = ({ metadata }: KubeObject) =>
  metadata.annotations?.[RESTART_ON_CHANGE] === 'true';
const referencesOf = (app: App) =>
  optsIn(app) && app.spec ? DEPLOYABLE.application.uses!(app.spec) : [];

const readers = new TermIndex<App>(app =>
  referencesOf(app).map(
    ({ kind, name }) => `${kind} ${app.metadata.namespace}/${name}`,
  ),
);

const watchOn = (kind: string): TaskWatch => ({
  scope: { apiVersion: 'v1', kind },
  affected: ({ before, after }, cache) =>
    readers
      .find(
        cache.informer<App>(APPLICATION),
        `${kind} ${keyOf((after ?? before)!.metadata)}`,
      )
      .map(({ metadata }) => keyOf(metadata)),
});
const WATCHES = { ConfigMap: watchOn('ConfigMap'), Secret: watchOn('Secret') };

/** Whether a change of its config restarts this workload. */
export function isFollowed(workload: KubeObject): boolean {
  return workload.metadata.annotations?.[DIGESTS] !== undefined;
}

export function workloadOf(app: App, cache: WatchCache) {
  const kind = app.spec?.stateful?.enabled
    ? KINDS.statefulSet
    : KINDS.deployment;
  return liveWorkload(cache, kind, app);
}

/**
 * Restarts the Applications that opt in when a value that they read changes. The
 * digests stay out of the pod template, so that opting in or out replaces no pod.
 */
export const restartTask: TaskDefinition = {
  name: 'config-restarts',
  watches: [
    {
      scope: APPLICATION,
      affected: ({ before, after }) =>
        after && [before ?? after, after].some(optsIn)
          ? [keyOf(after.metadata)]
          : [],
    },
    ...[KINDS.deployment, KINDS.statefulSet].map((scope): TaskWatch => ({
      scope,
      affected({ after }, cache) {
        if (!after || isFollowed(after)) return [];
        const { name, namespace } = after.metadata;
        const app = cache.informer(APPLICATION).get(name, namespace);
        return app && optsIn(app) ? [keyOf(app.metadata)] : [];
      },
    })),
  ],

  async keys(cache) {
    const [apps, ...workloads] = await cache.synced(
      APPLICATION,
      KINDS.deployment,
      KINDS.statefulSet,
    );
    return [
      ...apps.list().filter(optsIn),
      ...workloads.flatMap(informer => informer.list().filter(isFollowed)),
    ].map(({ metadata }) => keyOf(metadata));
  },

  async run(key, context) {
    const { client, cache, mode, selector } = context;
    const { name, namespace } = splitKey(key);
    const app = await cache.find<App>(APPLICATION, name, namespace);
    const workload = app && (await workloadOf(app, cache));
    if (
      !workload ||
      [app, workload].some(isIgnored) ||
      app.metadata.annotations?.[PAUSE_ANNOTATION] === 'true' ||
      selector?.matches(app.metadata.labels) === false
    )
      return [];

    const isOn = optsIn(app) && (await mayFollow(app, context));
    const digests = isOn ? await digestsOf(app, context) : undefined;
    // New pods could not start without it, so the old ones stay.
    if (digests === 'incomplete') return [];
    const was = workload.metadata.annotations?.[DIGESTS];
    const is = digests && canonicalJson(digests);
    if (is === was) return [];

    // A value that is newly named came with a new template, which has replaced the pods.
    const changed = Object.entries(jsonMapIn(was) ?? {})
      .filter(([id, digest]) => (entryOf(digests, id) ?? digest) !== digest)
      .map(([id]) => id);
    // No time is in it, so a pass that is repeated restarts nothing twice.
    const mark = `${changed[0]} ${hash('sha256', `${was}${is}`).slice(0, 8)}`;
    const template = { metadata: { annotations: { [RESTARTED_FOR]: mark } } };
    const body = {
      metadata: {
        uid: workload.metadata.uid,
        annotations: { [DIGESTS]: is ?? null },
      },
      ...(changed.length > 0 && { spec: { template } }),
    };
    const ref = refOf(workload);
    if (mode === 'active')
      cache.record(
        await client.patch(
          ref,
          { type: 'merge', body },
          { fieldManager: 'berth-restarts' },
        ),
      );
    return [{ ref, action: 'configured' }];
  },
};

/** The right to watch Secrets is a switch of its own, and a tenant must not start a watch that fails. */
async function mayFollow(app: App, { client, runAgainIn }: TaskContext) {
  if (referencesOf(app).every(({ kind }) => kind !== 'Secret')) return true;
  const right = { verb: 'watch', resource: 'secrets' };
  const { allowed } = await reviewAccess(client, right);
  if (!allowed) runAgainIn(RECHECK_RIGHTS_MS);
  return allowed;
}

async function digestsOf(app: App, { cache, follow }: TaskContext) {
  const digests: Record<string, string> = {};
  for (const reference of referencesOf(app)) {
    const { kind, name, key } = reference;
    follow(WATCHES[kind]);
    const found = await cache.find<ConfigObject>(
      WATCHES[kind].scope,
      name,
      app.metadata.namespace,
    );
    if (missingConfig(reference, found).length > 0) return 'incomplete';
    const values = { ...found?.data, ...found?.binaryData };
    const read = key === undefined ? values : entryOf(values, key);
    // Viewers can read the digest. Without the Secret's UID they cannot test a guess against it.
    digests[[kind, name, key ?? []].flat().join('/')] =
      read === undefined
        ? 'absent'
        : createHmac('sha256', found!.metadata.uid)
            .update(canonicalJson(read))
            .digest('hex')
            .slice(0, 16);
  }
  return digests;
}
