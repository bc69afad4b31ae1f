import type { Forge, ForgePull } from './Forge';
import type { ForgeApi } from './ForgeApi';

interface MergeRequest {
  iid: number;
  web_url: string;
  state: string;
  sha: string;
  merge_commit_sha: string | null;
  squash_commit_sha: string | null;
  updated_at: string;
}

function readPull(request: MergeRequest): ForgePull {
  const { iid: number, web_url: url, updated_at: updatedAt, state } = request;
  const commit =
    request.merge_commit_sha ?? request.squash_commit_sha ?? request.sha;
  // One that is `locked` is being merged.
  return state === 'merged'
    ? { number, url, updatedAt, state, commit }
    : { number, url, updatedAt, state: state === 'closed' ? state : 'open' };
}

export function gitlab(api: ForgeApi): Forge {
  const pull = async (method: string, path: string, body?: object) =>
    readPull(await api.call(method, `/merge_requests${path}`, body));
  return {
    headOf: async branch =>
      (
        await api.find<{ commit: { id: string } }>(
          `/repository/branches/${encodeURIComponent(branch)}`,
        )
      )?.commit.id,

    // GitLab takes the default mode for a link from another site, and answers 406.
    archive: sha =>
      api.download('/repository/archive', {
        query: { sha },
        mode: 'same-origin',
      }),

    async read(path, ref) {
      const file = await api.find<{ content: string; last_commit_id: string }>(
        `/repository/files/${encodeURIComponent(path)}`,
        { ref },
      );
      return (
        file && {
          bytes: Buffer.from(file.content, 'base64'),
          version: file.last_commit_id,
        }
      );
    },

    commit: ({ branch, base, parent, message, files }) =>
      api.call('POST', '/repository/commits', {
        branch,
        start_sha: base && parent,
        commit_message: message,
        actions: files.map(({ path, bytes, version }) => ({
          action: bytes ? (version && 'update') || 'create' : 'delete',
          file_path: path,
          content: bytes?.toString('base64'),
          encoding: 'base64',
          // A new branch starts from the very commit that was read.
          last_commit_id: base ? undefined : version,
        })),
      }),

    open: (branch, base, { title, body }) =>
      pull('POST', '', {
        source_branch: branch,
        target_branch: base,
        title,
        description: body,
        remove_source_branch: true,
      }),

    async find(branch, base) {
      const query = { source_branch: branch, target_branch: base };
      return (await api.find<MergeRequest[]>('/merge_requests', query))?.map(
        readPull,
      )[0];
    },

    get: number => pull('GET', `/${number}`),
    describe: (number, { title, body }) =>
      pull('PUT', `/${number}`, { title, description: body }),
    close: number => pull('PUT', `/${number}`, { state_event: 'close' }),
    recent: () =>
      api.pages(
        '/merge_requests',
        { state: 'all', order_by: 'updated_at', sort: 'desc', per_page: 100 },
        readPull,
      ),
  };
}
