import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { listenOnLoopback } from '../loopback';
import { findOnPath, Program } from '../Program';
import type { Tools } from './installTools';

const exec = promisify(execFile);
const IS_ROOT = process.getuid?.() === 0;
/** Whom root runs the sandbox as. The 65,535 ids after it are its containers' users. */
const FIRST_ID = 100_000;
const UNPRIVILEGED = IS_ROOT
  ? ['setpriv', `--reuid=${FIRST_ID}`, `--regid=${FIRST_ID}`, '--clear-groups']
  : [];

// The user namespace comes first. Once its ids are mapped, a new program has the rights to make the others.
// The last shell is process 1: it reaps orphans, and when it ends the kernel ends every process and mount.
const START = `until [ "$(id -u)" = 0 ]; do sleep 0.02; done
exec unshare "$@" --mount --uts --ipc --pid --fork --kill-child --mount-proc bash -c 'touch entered; sleep infinity & wait'`;

// LD_LIBRARY_PATH would not do: buildah starts itself again with an empty environment.
const FIND_LIBRARIES = `ldconfig -X -C ./ld.so.cache "$PWD"/debian/usr/lib/x86_64-linux-gnu "$PWD"/debian/lib/x86_64-linux-gnu
mount --no-mtab --bind ld.so.cache /etc/ld.so.cache`;

/**
 * Namespaces in which a program is root, while to the machine it is an unprivileged user.
 * A kubelet run as the real root would set the machine's sysctls and move processes between its cgroups.
 */
export class Sandbox {
  /** Has the same path inside and outside, and goes with the sandbox. */
  readonly folder = mkdtempSync(join(tmpdir(), 'berth-sandbox-'));
  private readonly servers: Server[] = [];
  private keeper?: Program;
  private namespaces: string[] = [];

  private constructor(private readonly tools: Tools) {}

  /** With its `own` network, nothing inside can reach the machine or anything beyond it. */
  static async start(
    tools: Tools,
    network: 'own' | 'machine',
  ): Promise<Sandbox> {
    const sandbox = new Sandbox(tools);
    try {
      await sandbox.unshare(network === 'own' ? ['--net'] : []);
      await sandbox.lend(tools.debian, 'debian');
      await sandbox.run('sh', '-ec', FIND_LIBRARIES);
    } catch (error) {
      await sandbox.stop();
      throw error;
    }
    return sandbox;
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Writes files into the folder. Whatever is not text is written as JSON. */
  async write(files: Record<string, string | object>): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(
        this.path(name),
        typeof content === 'string' ? content : JSON.stringify(content),
      );
    }
    await this.adoptFiles();
  }

  /** Makes what was put into the folder from outside the sandbox's own. */
  async adoptFiles(): Promise<void> {
    const owner = `${FIRST_ID}:${FIRST_ID}`;
    if (IS_ROOT) await exec('chown', ['-hR', owner, this.folder]);
  }

  /** Shows a file or folder of the machine under `name` in the folder, read-only, wherever it is kept. */
  async lend(source: string, name: string): Promise<void> {
    if (statSync(source).isDirectory())
      await this.run('mkdir', '-p', this.path(name));
    else await this.write({ [name]: '' });
    // Root stays itself for this, since the sandbox's user may have no way to the source.
    await exec('nsenter', [
      ...this.namespaces.slice(0, 2),
      ...(IS_ROOT ? [] : ['--user']),
      '--mount',
      ...['mount', '--no-mtab', '--bind', '--read-only'],
      ...[source, this.path(name)],
    ]);
  }

  /** Puts programs from conda-forge on the sandbox's `PATH`. */
  async lendPrograms(...names: string[]): Promise<void> {
    for (const name of names)
      await this.lend(findOnPath(name, this.tools.path)!, `bin/${name}`);
  }

  /** The command and arguments that run a program inside. */
  enter(command: string, args: string[]): { command: string; args: string[] } {
    const bins = ['/usr/sbin', '/usr/bin', '/sbin', '/bin'];
    const debian = bins.map(folder => this.path('debian', folder));
    const [first, ...others] = [
      ...[...UNPRIVILEGED, 'nsenter', ...this.namespaces],
      ...['env', '--ignore-environment', `--chdir=${this.folder}`],
      `HOME=${this.folder}`,
      `PATH=${[this.path('bin'), ...debian, ...bins].join(':')}`,
      `GOGC=${process.env.GOGC ?? 100}`,
      command,
      ...args,
    ];
    return { command: first, args: others };
  }

  /** Runs a program inside to its end, and resolves with its output. */
  async run(name: string, ...given: string[]): Promise<string> {
    const { command, args } = this.enter(name, given);
    const { stdout } = await exec(command, args, { maxBuffer: 2 ** 26 }).catch(
      error => {
        const output = `${error.stdout}\n${error.stderr}`.trim().split('\n');
        throw new Error(
          `A command failed in the sandbox:\n${output.slice(-25).join('\n')}`,
        );
      },
    );
    return stdout;
  }

  /** Starts a program inside, with its log in the folder's `logs`. */
  start(command: string, args: string[], name = command): Program {
    return new Program(name, {
      ...this.enter(command, args),
      logFile: this.path('logs', `${name}.log`),
    });
  }

  /** Opens a port on the machine's loopback that leads to `host:port` inside, and resolves with it. */
  async forward(target: string, port?: number): Promise<number> {
    const name = `to-${target}`.replace(':', '-');
    const socket = this.path(`${name}.sock`);
    const server = createServer({ allowHalfOpen: true }, client =>
      pipeline(client, connect(socket), client).catch(() => {}),
    );
    this.servers.push(server);
    await this.start(
      'socat',
      [`UNIX-LISTEN:${name}.sock,fork,backlog=512`, `TCP:${target},nodelay`],
      name,
    ).until(async () => statSync(socket));
    return listenOnLoopback(server, port);
  }

  async stop(): Promise<void> {
    for (const server of this.servers) server.close();
    await this.keeper?.stop(0);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  private async unshare(network: string[]): Promise<void> {
    mkdirSync(this.path('logs'));
    await this.adoptFiles();
    const [command, ...args] = [
      ...UNPRIVILEGED,
      ...['unshare', '--user', 'sh', '-c', START, 'sandbox', ...network],
    ];
    const keeper = new Program('The sandbox', {
      command,
      args,
      cwd: this.folder,
      env: { PATH: '/usr/bin:/bin' },
      logFile: this.path('logs', 'sandbox.log'),
    });
    this.keeper = keeper;
    const proc = `/proc/${keeper.pid}`;
    await keeper.until(async () => {
      if (
        readlinkSync(`${proc}/ns/user`) === readlinkSync('/proc/self/ns/user')
      )
        throw new Error('it has no user namespace yet');
    });
    await mapIds(keeper.pid);
    await keeper.until(async () => {
      if (!existsSync(this.path('entered')))
        throw new Error('its first process has not started');
    });
    this.namespaces = [
      ...['--target', String(keeper.pid), '--user', '--mount', '--uts'],
      ...['--ipc', `--pid=${proc}/ns/pid_for_children`, ...network],
    ];
  }
}

async function mapIds(pid: number): Promise<void> {
  const { username, uid, gid } = userInfo();
  for (const [sort, own] of Object.entries({ gid, uid })) {
    if (IS_ROOT) {
      writeFileSync(`/proc/${pid}/${sort}_map`, `0 ${FIRST_ID} 65536`);
      continue;
    }
    const [, first] = readFileSync(`/etc/sub${sort}`, 'utf8')
      .split('\n')
      .map(line => line.split(':'))
      .find(([name]) => name === username)!;
    await exec(`new${sort}map`, [pid, 0, own, 1, 1, first, 65_535].map(String));
  }
}
