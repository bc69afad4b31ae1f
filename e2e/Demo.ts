import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts } from '@berth/local-cluster';

const folders = [];
const children = [];
process.once('exit', () => children.forEach(child => child.kill()));
process.once('exit', () =>
  folders.forEach(folder => rmSync(folder, { recursive: true, force: true })),
);

/** Its name has a space and a quote, as a user's folder may. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "berth e2e's-")));
  return folders.at(-1);
}

export async function occupyPort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    release: () => once(server.close(), 'close'),
  };
}

/** One run of `./scripts/start`, driven as a user would. */
export class Demo {
  output = '';

  static async launch({ args = [], home = scratchFolder(), env = {} } = {}) {
    const [port] = await freePorts(1);
    return new Demo(args, home, { BERTH_PORT: String(port), ...env });
  }

  static async start(options) {
    const demo = await Demo.launch(options);
    while (!existsSync(join(demo.home, 'env'))) {
      if (demo.child.exitCode !== null) throw new Error(demo.output);
      await sleep(100);
    }
    const sourced = execFileSync(
      'bash',
      ['-c', 'source "$0" && env -0', join(demo.home, 'env')],
      { encoding: 'utf8' },
    );
    demo.env = Object.fromEntries(
      sourced.split('\0').map(line => line.split(/=(.*)/s)),
    );
    // The tests leave Berth only the roles that it ships with.
    if (!options?.args?.includes('--kubeconfig'))
      demo.run('kubectl', [
        'delete',
        'clusterrolebinding/demo-bind-any-role',
        '--ignore-not-found',
      ]);
    return demo;
  }

  constructor(args, home, env) {
    this.home = home;
    this.child = spawn('./scripts/start', args, {
      env: { ...process.env, BERTH_HOME: home, ...env },
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on('data', chunk => {
        this.output += chunk;
      });
    }
    this.exited = once(this.child, 'close').then(([code]) => code);
    children.push(this.child);
  }

  get url() {
    return this.env.BERTH_URL;
  }

  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }

  /** The command lines of all processes that mention this run's folder. */
  processes() {
    return readdirSync('/proc')
      .filter(name => /^\d+$/.test(name))
      .flatMap(pid => {
        try {
          return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
        } catch {
          return [];
        }
      })
      .filter(command => command.includes(this.home));
  }

  run(command, args, input) {
    return execFileSync(command, args, {
      env: this.env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  async signIn(page, user) {
    await page.goto(this.url);
    await page.getByRole('button', { name: new RegExp(`^${user}`) }).click();
    await page.getByRole('link', { name: 'Projects' }).waitFor();
  }

  async tokenOf(user) {
    const signIn = await fetch(`${this.url}/api/auth/demo/refresh`, {
      headers: { 'X-Demo-User': user },
    });
    return (await signIn.json()).backstageIdentity.token;
  }

  /** Calls the portal's API as a sample user. */
  async call(user, path, body, method = body ? 'POST' : 'GET') {
    const token = await this.tokenOf(user);
    return fetch(`${this.url}/api/${path}`, {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
  }

  /** Calls Gitea's API for the sample repository, as its reviewer. It needs `--git`. */
  gitea(path, body) {
    return fetch(`${this.env.GITEA_URL}/api/v1/repos/shop/deploy/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        Authorization: `token ${this.env.GITEA_TOKEN}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
  }

  /** Gives how many pull requests were open. */
  async mergeAll() {
    const pulls = await (await this.gitea('pulls?state=open')).json();
    for (const { number } of pulls) {
      const merge = () => this.gitea(`pulls/${number}/merge`, { Do: 'merge' });
      // Gitea refuses while it checks for conflicts.
      while ((await merge()).status === 405) await sleep(200);
    }
    return pulls.length;
  }

  async post(path, token, body) {
    const response = await fetch(`${this.url}/api/kubernetes${path}`, {
      method: 'POST',
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    return response.json();
  }

  async generate(capability) {
    const body = {
      applicationSetName: 'test',
      input: { parameters: { capability } },
    };
    return (
      await this.post(
        '/argocd/api/v1/getparams.execute',
        this.env.ARGOCD_GENERATOR_TOKEN,
        body,
      )
    ).output.parameters;
  }
}
