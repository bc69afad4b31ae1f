import type { Forge } from './Forge';
import { encodePath, type ForgeApi } from './ForgeApi';
import { githubPulls, readGithubPull, type GithubPull } from './github';

export function gitea(api: ForgeApi): Forge {
  return {
    ...githubPulls(api),

    // The list of branches is kept in the database, and lags behind Git. This asks Git, by prefix.
    async headOf(branch) {
      type Ref = { ref: string; object: { sha: string } };
      const found = await api.find<Ref | Ref[]>(
        `/git/refs/heads/${encodePath(branch)}`,
      );
      return [found ?? []]
        .flat()
        .find(({ ref }) => ref === `refs/heads/${branch}`)?.object.sha;
    },

    archive: commit => api.download(`/archive/${commit}.tar.gz`),

    async read(path, ref) {
      const file = await api.find<{ content: string; sha: string }>(
        `/contents/${encodePath(path)}`,
        { ref },
      );
      return (
        file && {
          bytes: Buffer.from(file.content, 'base64'),
          version: file.sha,
        }
      );
    },

    commit: ({ branch, base, message, files }) =>
      api.call('POST', '/contents', {
        ...(base ? { branch: base, new_branch: branch } : { branch }),
        message,
        files: files.map(({ path, bytes, version }) => ({
          operation: bytes ? (version && 'update') || 'create' : 'delete',
          path,
          content: bytes?.toString('base64'),
          sha: version,
        })),
      }),

    async find(branch, base) {
      const pull = await api.find<GithubPull>(
        `/pulls/${encodeURIComponent(base)}/${encodePath(branch)}`,
      );
      return pull && readGithubPull(pull);
    },

    recent: () =>
      api.pages(
        '/pulls',
        { state: 'closed', sort: 'recentupdate', limit: 20 },
        readGithubPull,
      ),
  };
}
