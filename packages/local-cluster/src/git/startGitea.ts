import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePorts, listenOnLoopback, LOOPBACK } from '../loopback';
import { Program } from '../Program';

/** What stays the same from one run to the next. Stored links hold the port. */
interface Kept {
  port: number;
  password: string;
  tokens: { admin: string; bot: string };
}

const USERS = { admin: 'reviewer', bot: 'berth' };

/** A real Gitea on loopback, which calls no other machine. `folder` keeps its data between runs. */
export async function startGitea(options: { folder?: string } = {}) {
  const { folder = mkdtempSync(join(tmpdir(), 'berth-gitea-')) } = options;
  const keptFile = join(folder, 'kept.json');
  const earlier: Kept | undefined = existsSync(keptFile)
    ? JSON.parse(readFileSync(keptFile, 'utf8'))
    : undefined;
  if (!earlier) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const port =
    earlier && (await isFree(earlier.port))
      ? earlier.port
      : (await freePorts(1))[0];
  const url = `http://${LOOPBACK}:${port}`;
  writeFileSync(join(folder, 'app.ini'), configOf(port), { mode: 0o600 });
  const flags = ['--work-path', folder, '--config', join(folder, 'app.ini')];
  const kept = { ...(earlier ?? (await addUsers(flags))), port };
  writeFileSync(keptFile, JSON.stringify(kept), { mode: 0o600 });

  const program = new Program('Gitea', {
    command: 'gitea',
    args: [...flags, 'web'],
    logFile: join(folder, 'web.log'),
  });
  /** Calls its API as the administrator. */
  const call = async (method: string, path: string, body?: object) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: {
        Authorization: `token ${kept.tokens.admin}`,
        'Content-Type': 'application/json',
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok)
      throw new Error(
        `Gitea answers ${response.status} to ${method} ${path}: ${text}`,
      );
    return text ? JSON.parse(text) : undefined;
  };
  await program.until(() => call('GET', '/version'));

  return {
    url,
    call,
    reviewer: {
      name: USERS.admin,
      password: kept.password,
      token: kept.tokens.admin,
    },
    /** An item of Backstage's `integrations.gitea`. Its user may push and open pull requests. */
    integration: {
      host: `${LOOPBACK}:${port}`,
      baseUrl: url,
      password: kept.tokens.bot,
    },
    /** The bare repository of `owner/name`. */
    pathOf: (repository: string) =>
      join(folder, 'data/gitea-repositories', `${repository}.git`),
    /** Makes `owner/name` with these files on `main`, unless it exists. Gives its address. */
    async ensureRepository(
      repository: string,
      files: Record<string, string | Buffer>,
    ): Promise<string> {
      const [owner, name] = repository.split('/');
      const has = (path: string) =>
        call('GET', path).then(
          () => true,
          () => false,
        );
      if (!(await has(`/orgs/${owner}`)))
        await call('POST', '/orgs', { username: owner });
      if (!(await has(`/repos/${repository}`)))
        await call('POST', `/orgs/${owner}/repos`, {
          name,
          default_branch: 'main',
        });
      await call('PUT', `/repos/${repository}/collaborators/${USERS.bot}`, {
        permission: 'write',
      });
      if (!(await has(`/repos/${repository}/git/refs/heads/main`)))
        await call('POST', `/repos/${repository}/contents`, {
          message: 'Add the first files',
          files: Object.entries(files).map(([path, content]) => ({
            operation: 'create',
            path,
            content: Buffer.from(content).toString('base64'),
          })),
        });
      return `${url}/${repository}`;
    },
    async stop() {
      await program.stop(1_000);
      if (!options.folder)
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

async function addUsers(flags: string[]): Promise<Omit<Kept, 'port'>> {
  const gitea = async (...args: string[]) =>
    (await promisify(execFile)('gitea', [...flags, ...args])).stdout;
  const password = randomBytes(9).toString('hex');
  const add = async (name: string, ...more: string[]) => {
    const identity = [
      '--username',
      name,
      '--email',
      `${name}@example.com`,
      '--must-change-password=false',
    ];
    return /\b[0-9a-f]{40}\b/.exec(
      await gitea(
        'admin',
        'user',
        'create',
        '--access-token',
        ...identity,
        ...more,
      ),
    )![0];
  };
  await gitea('migrate');
  const admin = await add(USERS.admin, '--admin', '--password', password);
  return {
    password,
    tokens: { admin, bot: await add(USERS.bot, '--random-password') },
  };
}

function isFree(port: number): Promise<boolean> {
  const server = createServer();
  return listenOnLoopback(server, port).then(
    () => new Promise(resolve => server.close(() => resolve(true))),
    () => false,
  );
}

/** In a container all of the demo may run as root, which Gitea does only when it is told to. */
function configOf(port: number): string {
  const { uid, username } = userInfo();
  return `RUN_USER = ${username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = ${uid === 0}
[server]
HTTP_ADDR = ${LOOPBACK}
HTTP_PORT = ${port}
ROOT_URL = http://${LOOPBACK}:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[service]
DISABLE_REGISTRATION = true
[repository]
DISABLE_MIGRATIONS = true
[repository.pull-request]
DELAY_CHECK_FOR_INACTIVE_DAYS = -1
[mirror]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;
}
