import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { ConfigReader } from '@backstage/config';
import type { JsonObject } from '@backstage/types';
import { listenOnLoopback, LOOPBACK, Program } from '@berth/local-cluster';
import type { DemoCluster } from './cluster';
import type { Home } from './Home';
import { inRepository, manifestsIn } from './repository';

const CLUSTER_NAME = 'local';
const USERS_FILE = 'examples/demo/users.yaml';

export async function assertPortFree(port: number): Promise<void> {
  const server = createServer();
  try {
    await listenOnLoopback(server, port);
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? 'is taken; stop the program that uses it, or'
        : 'cannot be opened;';
    throw new Error(`Port ${port} ${cause} set BERTH_PORT to a free port`);
  }
  await once(server.close(), 'close');
}

function assertLoopback(config: ConfigReader): void {
  if (
    config.getOptional<{ host?: string }>('backend.listen')?.host !== LOOPBACK
  ) {
    throw new Error(
      `The demo asks for no password, so it stays on loopback; set backend.listen.host to ${LOOPBACK}`,
    );
  }
  const generator = config.getOptionalString('berth.argocd.bindAddress') ?? '0';
  if (generator !== '0' && !generator.startsWith(`${LOOPBACK}:`))
    throw new Error(
      `The demo stays on loopback; start berth.argocd.bindAddress with ${LOOPBACK}:`,
    );
}

export function buildFrontend(home: Home): Program {
  return new Program('The frontend build', {
    command: inRepository('scripts/lib/build-portal'),
    args: [],
    logFile: home.path('logs/build.log'),
  });
}

/** The portal's backend, which also serves the built frontend. */
export class Portal {
  readonly url: string;
  readonly serviceToken = randomBytes(24).toString('hex');
  readonly generatorToken: string;
  readonly program: Program;
  private readonly config: ConfigReader;
  private readonly logFile: string;

  constructor(
    private readonly setup: {
      home: Home;
      port: number;
      cluster: DemoCluster;
      base: JsonObject;
      extra: JsonObject[];
      generatorAddress?: string;
    },
  ) {
    const { home, port, base, extra } = setup;
    this.url = `http://${LOOPBACK}:${port}`;
    this.logFile = home.path('logs/backend.log');
    this.config = this.withDemoEntries(
      merge([base, this.ownConfig(), ...extra]),
    );
    this.generatorToken =
      this.config.getOptionalString('berth.argocd.token') ??
      (process.env.ARGOCD_GENERATOR_TOKEN?.trim() ||
        randomBytes(24).toString('hex'));
    // The demo sign-in refuses this too, but only after the port has been opened.
    assertLoopback(this.config);
    // The variables are filled in already, so a `${` that is left is text.
    const file = home.write(
      'app-config.json',
      JSON.stringify(this.config.get(), undefined, 2).replaceAll(
        '${',
        () => '$${',
      ),
    );
    this.program = new Program('The portal', {
      command: process.execPath,
      args: [
        '--require',
        inRepository('scripts/lib/typescript.js'),
        'src/index.ts',
        '--config',
        file,
      ],
      cwd: inRepository('packages/backend'),
      env: {
        ...process.env,
        ARGOCD_GENERATOR_TOKEN: this.generatorToken,
        ARGOCD_PLUGIN_GENERATOR_BIND_ADDRESS: setup.generatorAddress,
      },
      logFile: this.logFile,
    });
  }

  /** Whether it serves the local cluster's webhooks. */
  get admits(): boolean {
    return this.config.has(`berth.clusters.${CLUSTER_NAME}.admission`);
  }

  /** Whether no extra config holds a controller back. */
  get reconciles(): boolean {
    const controllers = this.config.getOptional<Record<string, JsonObject>>(
      `berth.clusters.${CLUSTER_NAME}.controllers`,
    );
    return (
      controllers !== undefined &&
      Object.values(controllers).every(
        ({ mode, selector }) => mode === 'active' && !selector,
      )
    );
  }

  /** Waits until it serves, and the sample users can sign in with their groups. */
  async ready(signal: AbortSignal): Promise<void> {
    const users = manifestsIn(inRepository(USERS_FILE)).filter(
      ({ kind }) => kind === 'User',
    );
    try {
      await this.program.until(
        () => this.get('/.backstage/health/v1/readiness'),
        { signal },
      );
    } catch (error) {
      const reason =
        /^Cannot start: (?:.*startup failed; caused by \w*Error: )?(.*)$/m.exec(
          readFileSync(this.logFile, 'utf8'),
        );
      throw reason ? new Error(reason[1]) : error;
    }
    for (const { metadata } of users) {
      await this.program.until(
        async () => {
          const { backstageIdentity } = await this.get(
            '/api/auth/demo/refresh',
            { 'X-Demo-User': metadata.name },
          );
          if (backstageIdentity.identity.ownershipEntityRefs.length < 2)
            throw new Error(`${metadata.name} has no group yet`);
        },
        { signal },
      );
    }
  }

  private async get(path: string, headers?: Record<string, string>) {
    const response = await fetch(this.url + path, {
      headers,
      signal: AbortSignal.timeout(10_000),
    });
    const body = await response.json();
    if (!response.ok) throw new Error(`${path} answers ${response.status}`);
    return body;
  }

  /** A list in a later file replaces an earlier one, and the sample users and the service token must stay. */
  private withDemoEntries(config: ConfigReader): ConfigReader {
    const list = (key: string) => config.getOptional<JsonObject[]>(key) ?? [];
    const access = {
      type: 'static',
      options: { token: this.serviceToken, subject: 'demo-script' },
    };
    const users = {
      type: 'file',
      target: inRepository(USERS_FILE),
      rules: [{ allow: ['User', 'Group'] }],
    };
    const environments = ['dev', 'prod'].map(name => ({
      name,
      cluster: CLUSTER_NAME,
    }));
    const hasProjects =
      this.setup.cluster.client &&
      config.getOptional(`berth.clusters.${CLUSTER_NAME}.selfService`) === true;
    return merge([
      hasProjects ? { berth: { environments } } : {},
      config.get<JsonObject>(),
      {
        backend: {
          auth: {
            externalAccess: [...list('backend.auth.externalAccess'), access],
          },
        },
        catalog: { locations: [...list('catalog.locations'), users] },
      },
    ]);
  }

  private ownConfig(): JsonObject {
    const { home, port, cluster, extra } = this.setup;
    const locators = merge(extra).getOptional(
      'kubernetes.clusterLocatorMethods',
    );
    const replaced =
      locators !== undefined &&
      !JSON.stringify(locators).includes(`"name":"${CLUSTER_NAME}"`);
    return {
      app: { baseUrl: this.url },
      backend: {
        baseUrl: this.url,
        listen: { port },
        database: {
          client: 'better-sqlite3',
          connection: { directory: home.path('database') },
        },
      },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        clusterLocatorMethods: [
          {
            type: 'config',
            clusters: [
              {
                authProvider: 'serviceAccount',
                ...cluster.details,
                name: CLUSTER_NAME,
              },
            ],
          },
        ],
      },
      berth: replaced ? {} : { clusters: { [CLUSTER_NAME]: cluster.settings } },
    };
  }
}

/** Later ones win. */
function merge(configs: JsonObject[]): ConfigReader {
  return ConfigReader.fromConfigs(
    configs.map(data => ({ context: 'config', data })),
  );
}
