import { gunzipSync, gzipSync } from 'node:zlib';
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
import { digestOf, type WantedRelease } from './WantedRelease';

/** On each revision that Berth made. Helm copies both to the next one. */
const OWNER_LABEL = 'berth.dev/release-of';
const DIGEST_LABEL = 'berth.dev/release-digest';
const MAX_RECORD_BYTES = 32 * 1024 * 1024;

/** Helm keeps each revision of a release in a Secret. */
type ReleaseSecret = KubeObject & { data?: { release?: string } };

interface ReleaseRecord {
  info?: { status?: string; description?: string; last_deployed?: unknown };
  chart?: { metadata?: { version?: unknown; appVersion?: unknown } };
}

export interface Deployed {
  version?: string;
  appVersion?: string;
  lastDeployed?: string;
}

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
  async deployedIn(cache: WatchCache): Promise<Deployed | undefined> {
    const revision = this.deployedRevision;
    if (!revision) return undefined;
    if (!summaries.has(revision)) {
      const [secret] = await cache.whole([revision]);
      if (secret) summaries.set(revision, summaryOf(secret));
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
  async unlock(client: KubeClient): Promise<void> {
    const [latest] = this.revisions;
    if (!latest || !/^(pending-|uninstalling)/.test(revisionStatusOf(latest)))
      return;
    const secret = await client.get<ReleaseSecret>(refOf(latest));
    const record = decode(secret);
    const info = {
      ...record.info,
      status: 'failed',
      description: 'Interrupted',
    };
    const packed = gzipSync(JSON.stringify({ ...record, info })).toString(
      'base64',
    );
    await client.update({
      ...secret,
      metadata: {
        ...latest.metadata,
        labels: { ...latest.metadata.labels, status: 'failed' },
      },
      data: { release: Buffer.from(packed).toString('base64') },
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

/** A tenant can write anything there, and a parser's message would quote it. */
function decode({ data }: ReleaseSecret): ReleaseRecord {
  try {
    const packed = Buffer.from(
      Buffer.from(data!.release!, 'base64').toString(),
      'base64',
    );
    return (
      JSON.parse(
        gunzipSync(packed, { maxOutputLength: MAX_RECORD_BYTES }).toString(),
      ) ?? {}
    );
  } catch {
    return {};
  }
}

function summaryOf(secret: ReleaseSecret): Deployed {
  const { info, chart } = decode(secret);
  const text = (value: unknown) =>
    typeof value === 'string' ? value.slice(0, 200) : undefined;
  const time = new Date(text(info?.last_deployed) ?? NaN);
  return {
    version: text(chart?.metadata?.version),
    appVersion: text(chart?.metadata?.appVersion),
    lastDeployed: time.toJSON()?.replace(/\.\d+Z$/, 'Z'),
  };
}
