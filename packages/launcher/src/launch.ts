import { once } from 'node:events';
import type { OnExit } from '@berth/local-cluster';
import { connectToCluster, readCrdFolders, startCluster } from './cluster';
import { readConfigFile, readConfigFiles } from './configFiles';
import { Home } from './Home';
import type { Options } from './options';
import { assertPortFree, buildFrontend, Portal } from './portal';
import { inRepository } from './repository';
import { IN_GIT, serveSampleRepository } from './sampleRepository';

/** Runs the demo until `signal` aborts or a part fails. `onExit` is given all that it starts. */
export async function launch(
  options: Options,
  signal: AbortSignal,
  onExit: OnExit,
): Promise<void> {
  const { port, kubeconfig } = options;
  const stopped = once(signal, 'abort').then(() => undefined);
  const home = await Home.open(options.home);
  onExit(() => home.close());
  await assertPortFree(port);
  const crds = readCrdFolders(options.crdFolders);
  const base = await readConfigFile(inRepository('app-config.yaml'));
  const extra =
    options.configFiles.length > 0
      ? await readConfigFiles(options.configFiles)
      : [];

  const build = buildFrontend(home);
  onExit(() => build.stop(0));
  console.log(
    kubeconfig ? 'Connecting to the cluster' : 'Starting the local cluster',
  );
  const cluster = await (kubeconfig
    ? connectToCluster(kubeconfig, signal)
    : startCluster(home, crds, signal, onExit));
  if (options.git) console.log('Starting Gitea');
  const git = options.git
    ? await serveSampleRepository(home, { isEmpty: options.empty }, onExit)
    : undefined;

  console.log('Building the frontend, if it has changed');
  const built = await Promise.race([build.exited, stopped]);
  signal.throwIfAborted();
  if (built !== 0) throw await build.failure();

  console.log('Starting the portal');
  const portal = new Portal({
    home,
    port,
    cluster: {
      ...cluster,
      settings: { ...cluster.settings, ...git?.settings },
    },
    base,
    extra: [git?.config ?? {}, ...extra],
    generatorAddress: options.generatorAddress,
  });
  onExit(() => portal.program.stop());
  await portal.ready(signal);
  if (portal.admits) await cluster.registerWebhooks?.();

  if (cluster.seed && !options.empty && !home.seeded) {
    if (portal.reconciles) {
      console.log('Adding the sample projects and applications');
      await cluster.seed(signal, git && IN_GIT);
      home.markSeeded();
    } else {
      console.log(
        'No samples are added, since they need both controllers to be active for every resource',
      );
    }
  }

  await git?.startSync(cluster.client!);

  onExit(home.guardEnv());
  home.writeEnv({
    KUBECONFIG: cluster.kubeconfig,
    PATH: process.env.PATH ?? '',
    BERTH_URL: portal.url,
    BERTH_TOKEN: portal.serviceToken,
    ARGOCD_GENERATOR_TOKEN: portal.generatorToken,
    BERTH_BACKEND_PID: String(portal.program.pid),
    ...git?.env,
  });
  if (git)
    console.log(
      `\nThe shop's production is in ${git.repository}\nTo merge there, sign in with $GITEA_USER and $GITEA_PASSWORD`,
    );
  console.log(
    `\nBerth is ready at ${portal.url}\nFor kubectl and the tokens: source ${home.path('env')}\nCtrl-C stops it.`,
  );

  const failure = await Promise.race([
    stopped,
    portal.program.failure(),
    ...(cluster.crashed ? [cluster.crashed] : []),
  ]);
  if (failure) throw failure;
}
