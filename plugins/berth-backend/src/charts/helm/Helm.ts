import {
  refOf,
  type KubeClient,
  type Live,
  type PassContext,
} from '@berth/kube';
import { describeLayer, KINDS, outputsOf, type App } from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import { AppError } from '../controller/AppError';
import { type LiveLayer } from '../kinds';
import { clusterWideObjects } from './clusterWideObjects';
import { History } from './History';
import { CHART_FILE, HelmError, runHelm, type HelmRun } from './runHelm';
import type { WantedRelease } from './WantedRelease';
import { asInstallerIn, withGrant } from './withGrant';

const CLUSTER_WIDE = / is forbidden: .* at the cluster scope/;
const NO_VALUES = Buffer.from('{}\n').toString('base64');

type Context = Omit<PassContext, 'wake'>;

/** Helm's two operations on an App's release. Each goes by what the cluster holds now, not by the cache. */
export class Helm {
  constructor(
    private readonly settings: { command: string; clusterRole?: string },
    private readonly workerOf: (app: App) => InWorker,
  ) {}

  async install(
    app: Live<App>,
    wanted: WantedRelease & { archive: Uint8Array },
    context: Context,
  ): Promise<void> {
    const { client, cache, signal } = context;
    let history = await History.read(app, client);
    if (history.conflict)
      throw new AppError('already-exists', history.conflict);
    if (!history.holds(wanted)) {
      const { install, upgrade } = app.spec;
      const labels = Object.entries(history.nextLabels(wanted));
      const chart = {
        chart: wanted.archive,
        input: wanted.values.text,
        signal,
      };
      await this.run(app, history, client, {
        ...chart,
        args: [
          'upgrade',
          app.metadata.name,
          CHART_FILE,
          '--install',
          '--values=-',
          // Without it, empty values would mean those of the last revision.
          '--reset-values',
          '--server-side=true',
          '--force-conflicts',
          `--labels=${labels.map(label => label.join('=')).join()}`,
          ...(install?.skipCRDs ? ['--skip-crds'] : []),
        ],
        timeout: (history.deployedRevision ? upgrade : install)?.timeout,
      }).catch(async error => {
        if (!(error instanceof HelmError && CLUSTER_WIDE.test(error.output)))
          throw error;
        const listing = this.clusterWideIn(app, chart, client);
        throw new HelmError(error.output, await listing.catch(() => []));
      });
      history = await History.read(app, client);
    }
    // So that the next pass does not start Helm again while the watch lags.
    for (const revision of history.revisions) cache.record(revision);
  }

  async uninstall(app: Live<App>, { client, signal }: Context): Promise<void> {
    const { name, namespace = '', uid } = app.metadata;
    const history = await History.read(app, client);
    if (!history.isOwn) return;
    const [current, home] = await Promise.all([
      client.find(refOf(app)),
      client.get({ ...KINDS.namespace, name: namespace }),
    ]);
    // A namespace that is being deleted takes the release with it, and admits no binding.
    if (current?.metadata.uid !== uid || home.metadata.deletionTimestamp)
      return;
    try {
      await this.run(app, history, client, {
        args: ['uninstall', name, '--ignore-not-found'],
        timeout: app.spec.uninstall?.timeout,
        signal,
      });
    } catch (error) {
      if (!(error instanceof HelmError)) throw error;
      const [, result] = outputsOf(app);
      const secret = await client.find<LiveLayer>({
        ...KINDS.secret,
        ...result,
      });
      const cause =
        secret?.data?.values === NO_VALUES
          ? error.output.trim()
          : `its message may quote ${describeLayer(result)}; run "helm uninstall ${name} -n ${namespace}" to see it`;
      throw new AppError(
        'failed',
        `Helm cannot uninstall the release: ${cause}`,
      );
    }
  }

  /** Helm stops at the first such object, so the chart is rendered to find them all. */
  private async clusterWideIn(
    app: Live<App>,
    chart: Pick<HelmRun, 'chart' | 'input' | 'signal'>,
    client: KubeClient,
  ) {
    const { metadata, spec } = app;
    const crds = spec.install?.skipCRDs ? [] : ['--include-crds'];
    const rendered = await runHelm({
      ...chart,
      command: this.settings.command,
      args: ['template', metadata.name, CHART_FILE, '--values=-', ...crds],
      namespace: metadata.namespace!,
      client: asInstallerIn(metadata.namespace!, client),
    });
    return clusterWideObjects(rendered, client, this.workerOf(app));
  }

  private run(
    app: Live<App>,
    history: History,
    client: KubeClient,
    run: Omit<HelmRun, 'command' | 'namespace' | 'client'>,
  ): Promise<void> {
    const { command, clusterRole } = this.settings;
    return withGrant({ app, client, clusterRole }, async asInstaller => {
      await history.unlock(asInstaller, this.workerOf(app));
      await runHelm({
        ...run,
        command,
        namespace: app.metadata.namespace!,
        client: asInstaller,
      });
    });
  }
}
