import {
  keyOf,
  LabelSelector,
  refOf,
  type KubeClient,
  type KubeObject,
  type Live,
  type WatchCache,
} from '@berth/kube';
import { KINDS, type App } from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import {
  markRecordFailed,
  summarizeRecord,
  type Deployed,
} from './releaseRecord';
import { digestOf, type WantedRelease } from './WantedRelease';

/** On each revision that Berth made. Helm copies both to the next one. */
const OWNER_LABEL = 'berth.dev/release-of';
const DIGEST_LABEL = 'berth.dev/release-digest';

/** Helm keeps each revision of a release in a Secret. */
type ReleaseSecret = KubeObject & { data?: { release?: string } };

const summaries = new WeakMap<ReleaseSecret, Deployed>();

/** The revisions of the release that has the App's name. */
export class History {
  /** The latest first, and only their metadata. */
  readonly revisions: Live<ReleaseSecret>[];

  private constructor(
    private readonly app: App,
    secrets: Live<ReleaseSecret>[],
  ) {
    this.revisions = secrets.toSorted((a, b) => numberOf(b) - numberOf(a));
  }

  static async inCache(app: App, cache: WatchCache): Promise<History> {
    const { name, namespace } = app.metadata;
    const selector = LabelSelector.fromLabels({ owner: 'helm', name });
    return new History(
      app,
      await cache.list(KINDS.secret, { namespace, selector }),
    );
  }

  static async read(app: App, client: KubeClient): Promise<History> {
    const { name, namespace } = app.metadata;
    const labelSelector = `owner=helm,name=${name}`;
    const { items } = await client.list<ReleaseSecret>(KINDS.secret, {
      namespace,
      labelSelector,
      metadataOnly: true,
    });
    return new History(app, items);
  }

  get isOwn(): boolean {
    return (
      this.revisions[0]?.metadata.labels?.[OWNER_LABEL] ===
      this.app.metadata.name
    );
  }

  /** Why Berth must leave the release alone. */
  get conflict(): string | undefined {
    if (this.revisions.length === 0 || this.isOwn) return undefined;
    const { name, namespace } = this.app.metadata;
    return `The Helm release ${name} was made by other means; uninstall it, or hand it over with "kubectl label secret -n ${namespace} -l owner=helm,name=${name} ${OWNER_LABEL}=${name}"`;
  }

  get deployedRevision(): Live<ReleaseSecret> | undefined {
    return this.isOwn
      ? this.revisions.find(it => revisionStatusOf(it) === 'deployed')
      : undefined;
  }

  /** For a history that came from this cache. Each revision is read once. */
  async deployedIn(
    cache: WatchCache,
    inWorker: InWorker,
  ): Promise<Deployed | undefined> {
    const revision = this.deployedRevision;
    if (!revision) return undefined;
    if (!summaries.has(revision)) {
      const [secret] = await cache.whole([revision]);
      if (secret)
        summaries.set(
          revision,
          await inWorker(summarizeRecord, secret.data?.release),
        );
    }
    return summaries.get(revision);
  }

  holds(wanted: WantedRelease): boolean {
    const [latest] = this.revisions;
    return (
      latest !== undefined &&
      revisionStatusOf(latest) === 'deployed' &&
      latest.metadata.labels![DIGEST_LABEL] ===
        digestOf(wanted.digest, numberOf(latest))
    );
  }

  /** The digest covers the revision's number, so one that inherits it from a `helm upgrade` by hand does not match. */
  nextLabels(wanted: WantedRelease): Record<string, string> {
    const [latest] = this.revisions;
    return {
      [OWNER_LABEL]: this.app.metadata.name,
      [DIGEST_LABEL]: digestOf(
        wanted.digest,
        latest ? numberOf(latest) + 1 : 1,
      ),
    };
  }

  /** Helm refuses to go on from a revision that a killed run left pending. This marks it as failed. */
  async unlock(client: KubeClient, inWorker: InWorker): Promise<void> {
    const [latest] = this.revisions;
    if (!latest || !/^(pending-|uninstalling)/.test(revisionStatusOf(latest)))
      return;
    const secret = await client.get<ReleaseSecret>(refOf(latest));
    const release = await inWorker(markRecordFailed, secret.data?.release);
    await client.update({
      ...secret,
      metadata: {
        ...latest.metadata,
        labels: { ...latest.metadata.labels, status: 'failed' },
      },
      data: { release },
    });
  }
}

/** The key of the App that a Secret would be a revision of. */
export function releaseKeyOf({
  metadata: { labels, namespace },
}: KubeObject): string[] {
  return labels?.owner === 'helm' && labels.name
    ? [keyOf({ name: labels.name, namespace })]
    : [];
}

function numberOf({ metadata }: ReleaseSecret): number {
  return Number(metadata.labels?.version) || 0;
}

function revisionStatusOf({ metadata }: ReleaseSecret): string {
  return metadata.labels?.status ?? '';
}
