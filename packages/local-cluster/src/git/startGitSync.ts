import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, promisify } from 'node:util';
import {
  describeRef,
  groupOf,
  messageOf,
  refOf,
  sleep,
  type KubeClient,
  type KubeObject,
  type ObjectRef,
} from '@berth/kube';
import { KINDS, readManifests } from '@berth/manifests';
import { install } from '../install';
import { standInCrd } from '../standInCrds';

const ARGO = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
const NAMESPACE = 'argocd';
const AS_ARGO = { fieldManager: 'argocd-controller', force: true };
const LOOK_MS = 1_000;

export interface GitSyncOptions {
  /** Of its Application. */
  name: string;
  repoURL: string;
  /** The bare repository, on this machine. */
  gitFolder: string;
  path: string;
  /** For the documents that name none. */
  namespace?: string;
}

type Listed = Record<'group' | 'version' | 'kind' | 'name', string> & {
  namespace?: string;
};
type Application = KubeObject & { status?: { resources?: Listed[] } };

const run = async (command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { maxBuffer: 2 ** 28 })).stdout;

class GitSync {
  private readonly ref: ObjectRef;
  private rendered?: {
    revision: string;
    objects: KubeObject[];
    error?: string;
  };
  private syncedRevision?: string;
  private reported: object = {};

  constructor(
    private readonly client: KubeClient,
    private readonly options: GitSyncOptions,
  ) {
    this.ref = { ...ARGO, namespace: NAMESPACE, name: options.name };
  }

  async look(): Promise<void> {
    const revision = (
      await run('git', '--git-dir', this.options.gitFolder, 'rev-parse', 'main')
    ).trim();
    if (this.rendered?.revision !== revision)
      this.rendered = await this.render(revision).then(
        objects => ({ revision, objects }),
        error => ({
          revision,
          objects: [],
          error: error.stderr?.trim() || messageOf(error),
        }),
      );
    const { objects, error } = this.rendered;
    if (error) {
      const conditions = [
        {
          type: 'ComparisonError',
          message: `Failed to load target state: ${error}`,
        },
      ];
      await this.report({ conditions, sync: { status: 'Unknown', revision } });
      return;
    }
    const { status } = await this.client.get<Application>(this.ref);
    const wanted = new Set(objects.map(object => describeRef(refOf(object))));
    const spare = (status?.resources ?? [])
      .map(refOfListed)
      .filter(ref => !wanted.has(describeRef(ref)));
    if (this.syncedRevision !== revision)
      await this.sync(revision, objects, spare);
    await this.compare(revision, objects, spare);
  }

  private async compare(
    revision: string,
    objects: KubeObject[],
    spare: ObjectRef[],
    more = {},
  ): Promise<void> {
    const resources = [];
    for (const object of objects) {
      const live = await this.client.find(refOf(object)).catch(() => undefined);
      resources.push({
        ...listed(refOf(object)),
        status: covers(live, object) ? 'Synced' : 'OutOfSync',
      });
    }
    for (const ref of spare)
      if (await this.client.find(ref))
        resources.push({
          ...listed(ref),
          status: 'OutOfSync',
          requiresPruning: true,
        });
    const status = resources.every(each => each.status === 'Synced')
      ? 'Synced'
      : 'OutOfSync';
    await this.report({
      conditions: null,
      resources,
      sync: { status, revision },
      health: { status: 'Healthy' },
      ...more,
    });
  }

  /** One that fails is tried again at the next look. */
  private async sync(
    revision: string,
    objects: KubeObject[],
    spare: ObjectRef[],
  ): Promise<void> {
    const begun = {
      operation: { sync: { revision } },
      startedAt: new Date().toISOString().replace(/\.\d+/, ''),
    };
    if (!JSON.stringify(this.reported).includes(revision))
      await this.compare(revision, objects, spare, {
        operationState: { ...begun, phase: 'Running', syncResult: null },
      });
    const results: (Listed & { status: string; message: string })[] = [];
    const attempt = (ref: ObjectRef, status: string, work: Promise<unknown>) =>
      work.then(
        () =>
          results.push({
            ...listed(ref),
            status,
            message: status.toLowerCase(),
          }),
        error =>
          results.push({
            ...listed(ref),
            status: 'SyncFailed',
            message: messageOf(error),
          }),
      );
    for (const object of objects)
      await attempt(
        refOf(object),
        'Synced',
        this.client.apply(object, AS_ARGO),
      );
    for (const ref of spare)
      await attempt(ref, 'Pruned', this.client.delete(ref));
    const failure = results.find(({ status }) => status === 'SyncFailed');
    if (!failure) this.syncedRevision = revision;
    const outcome = failure
      ? {
          phase: 'Failed',
          message: `one or more objects failed to apply, reason: ${failure.message}`,
        }
      : { phase: 'Succeeded', message: 'successfully synced (all tasks run)' };
    await this.report({
      operationState: {
        ...begun,
        ...outcome,
        syncResult: { revision, resources: results },
      },
    });
  }

  private async report(status: object): Promise<void> {
    const next = { ...this.reported, ...status };
    if (isDeepStrictEqual(next, this.reported)) return;
    await this.client.patch(this.ref, { type: 'merge', body: { status } });
    this.reported = next;
  }

  private async render(revision: string): Promise<KubeObject[]> {
    const { gitFolder, name, namespace, path } = this.options;
    const scratch = mkdtempSync(join(tmpdir(), 'berth-sync-'));
    try {
      await run(
        'git',
        '--git-dir',
        gitFolder,
        'archive',
        '--output',
        join(scratch, '.tar'),
        revision,
      );
      await run('tar', '-xf', join(scratch, '.tar'), '-C', scratch);
      const folder = join(scratch, path);
      const objects = existsSync(join(folder, 'kustomization.yaml'))
        ? readManifests(
            Buffer.from(await run('kubectl', 'kustomize', folder)),
            path,
          )
        : readdirSync(folder, { recursive: true, encoding: 'utf8' })
            .filter(file => /\.ya?ml$/.test(file))
            .flatMap(file =>
              readManifests(readFileSync(join(folder, file)), file),
            );
      return objects.map(({ metadata, ...object }) => {
        const placed = { namespace, ...metadata };
        const id = `${name}:${groupOf(object.apiVersion)}/${object.kind}:${placed.namespace ?? NAMESPACE}/${placed.name}`;
        const annotations = {
          ...placed.annotations,
          'argocd.argoproj.io/tracking-id': id,
        };
        return { ...object, metadata: { ...placed, annotations } };
      });
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
}

/**
 * A stand-in for Argo CD with automated sync and pruning, and no self-healing. It renders `main` with
 * the real Kustomize, applies it under Argo CD's field manager and tracking id, and reports in an Application.
 */
export async function startGitSync(
  client: KubeClient,
  options: GitSyncOptions,
) {
  const { name, repoURL, path, namespace } = options;
  const schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  const crd = standInCrd(
    { ...ARGO, plural: 'applications', scope: 'Namespaced' },
    schema,
    { hasStatusRoute: false },
  );
  await install(client, [
    ...((await client.discovery.find(ARGO)) ? [] : [crd]),
    { ...KINDS.namespace, metadata: { name: NAMESPACE } },
    {
      ...ARGO,
      metadata: { name, namespace: NAMESPACE },
      spec: {
        project: 'default',
        source: { repoURL, path, targetRevision: 'main' },
        destination: { server: 'https://kubernetes.default.svc', namespace },
        syncPolicy: { automated: { prune: true } },
      },
    },
  ]);
  const syncer = new GitSync(client, options);
  await syncer.look();
  const stopping = new AbortController();
  const loop = (async () => {
    while (!stopping.signal.aborted)
      await sleep(LOOK_MS, stopping.signal)
        .then(() => syncer.look())
        .catch(() => {});
  })();
  return {
    async stop() {
      stopping.abort();
      await loop;
    },
  };
}

function listed({ apiVersion, ...ref }: ObjectRef): Listed {
  return {
    group: groupOf(apiVersion),
    version: apiVersion.split('/').at(-1)!,
    ...ref,
  };
}

function refOfListed({
  group,
  version,
  kind,
  name,
  namespace,
}: Listed): ObjectRef {
  return {
    apiVersion: group ? `${group}/${version}` : version,
    kind,
    name,
    namespace,
  };
}

function covers(live: unknown, wanted: unknown): boolean {
  if (typeof wanted !== 'object' || !wanted) return (wanted ?? live) === live;
  return Object.entries(wanted).every(([key, value]) =>
    covers(Object(live)[key], value),
  );
}
