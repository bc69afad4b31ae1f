import type { Forge, ForgePull } from './Forge';
import { encodePath, type ForgeApi } from './ForgeApi';

export interface GithubPull {
  number: number;
  html_url: string;
  state: string;
  merged_at: string | null;
  merge_commit_sha: string | null;
  updated_at: string;
}

type Sha = { sha: string };

export function readGithubPull(pull: GithubPull): ForgePull {
  const { number, html_url: url, updated_at: updatedAt } = pull;
  return pull.merged_at
    ? {
        number,
        url,
        updatedAt,
        state: 'merged',
        commit: pull.merge_commit_sha ?? undefined,
      }
    : {
        number,
        url,
        updatedAt,
        state: pull.state === 'open' ? 'open' : 'closed',
      };
}

/** What Gitea does as GitHub does. */
export function githubPulls(api: ForgeApi) {
  const pull = async (method: string, path: string, body?: object) =>
    readGithubPull(await api.call(method, `/pulls${path}`, body));
  return {
    open: (head, base, text) => pull('POST', '', { head, base, ...text }),
    get: number => pull('GET', `/${number}`),
    describe: (number, text) => pull('PATCH', `/${number}`, text),
    close: number => pull('PATCH', `/${number}`, { state: 'closed' }),
  } satisfies Partial<Forge>;
}

export function github(api: ForgeApi, owner: string): Forge {
  const make = async (type: string, body: object) =>
    (await api.call<Sha>('POST', `/git/${type}`, body)).sha;
  return {
    ...githubPulls(api),

    headOf: async branch =>
      (await api.find<{ object: Sha }>(`/git/ref/heads/${encodePath(branch)}`))
        ?.object.sha,

    archive: commit => api.download(`/tarball/${commit}`),

    async read(path, ref) {
      type Content = Sha & { content: string; encoding: string };
      const file = await api.find<Content>(`/contents/${encodePath(path)}`, {
        ref,
      });
      if (!file) return undefined;
      // A file of over 1 MB comes without its content.
      const { content } =
        file.encoding === 'base64'
          ? file
          : await api.call<Content>('GET', `/git/blobs/${file.sha}`);
      return { bytes: Buffer.from(content, 'base64'), version: file.sha };
    },

    async commit({ branch, base, parent, message, files }) {
      const entries = [];
      for (const { path, bytes } of files) {
        const sha = bytes
          ? await make('blobs', {
              content: bytes.toString('base64'),
              encoding: 'base64',
            })
          : null;
        entries.push({ path, sha, mode: '100644', type: 'blob' });
      }
      const old = await api.call<{ tree: Sha }>(
        'GET',
        `/git/commits/${parent}`,
      );
      const tree = await make('trees', {
        base_tree: old.tree.sha,
        tree: entries,
      });
      const sha = await make('commits', { message, tree, parents: [parent] });
      await (base
        ? api.call('POST', '/git/refs', { ref: `refs/heads/${branch}`, sha })
        : api.call('PATCH', `/git/refs/heads/${encodePath(branch)}`, { sha }));
    },

    async find(branch, base) {
      const query = { head: `${owner}:${branch}`, base, state: 'all' };
      return (await api.find<GithubPull[]>('/pulls', query))?.map(
        readGithubPull,
      )[0];
    },

    recent: () =>
      api.pages(
        '/pulls',
        { state: 'closed', sort: 'updated', direction: 'desc', per_page: 100 },
        readGithubPull,
      ),
  };
}
