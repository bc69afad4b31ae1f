import { hash } from 'node:crypto';
import { createServer } from 'node:http';
import { listenOnLoopback } from '@berth/local-cluster';
import express from 'express';
import { archiveOf } from './archiveOf';

const shaOf = value => hash('sha1', JSON.stringify(value));
const refuse = (status, message) =>
  Object.assign(new Error(message), { status });

/** One repository in memory, behind as much of GitHub's and GitLab's APIs as Berth calls. */
export async function startForgeStandIn(files) {
  const objects = new Map();
  const put = value => objects.set(shaOf(value), value) && shaOf(value);
  const toBlobs = ([path, text]) => [path, put(btoa(text))];
  const first = put({
    tree: put(Object.fromEntries(Object.entries(files).map(toBlobs))),
  });
  const branches = new Map([['main', first]]);
  const pulls = [];
  const standIn = { requests: [], limit: undefined };

  const found = value => value ?? Promise.reject(refuse(404, 'Not Found'));
  const treeAt = commit => objects.get(objects.get(commit).tree);
  const archiveAt = commit =>
    archiveOf(
      Object.fromEntries(
        Object.entries(treeAt(commit)).map(([path, blob]) => [
          path,
          atob(objects.get(blob)),
        ]),
      ),
    );
  const changed = (tree, entries) =>
    put(
      Object.fromEntries(
        Object.entries({ ...tree, ...Object.fromEntries(entries) }).filter(
          ([, blob]) => blob,
        ),
      ),
    );
  const update = (pull, fields) =>
    Object.assign(pull, fields, {
      at: new Date(Date.now() + standIn.requests.length * 1000).toISOString(),
    });
  const open = (head, base) => {
    if (pulls.some(pull => pull.head === head && pull.state === 'open'))
      throw refuse(422, 'It exists');
    return update(
      pulls[
        pulls.push({ number: pulls.length + 1, head, base, state: 'open' }) - 1
      ],
      {},
    );
  };
  const paged = (
    { query: { page = 1, per_page: size = 30 } },
    response,
    all,
  ) => {
    if (all.length > page * size)
      response.set('Link', `<http://127.0.0.1/?page=${+page + 1}>; rel="next"`);
    return all
      .toSorted((a, b) => (a.at < b.at ? 1 : -1))
      .slice((page - 1) * size, page * size);
  };

  const asGithub = ({ number, state, at }) => ({
    number,
    html_url: `https://github.example.com/shop/deploy/pull/${number}`,
    state: state === 'open' ? state : 'closed',
    merged_at: state === 'merged' ? at : null,
    merge_commit_sha: first,
    updated_at: at,
  });
  const github = {
    'get /git/ref/heads/:ref(*)': async ({ params }) => ({
      object: { sha: await found(branches.get(params.ref)) },
    }),
    'get /tarball/:ref': ({ params }) => archiveAt(params.ref),
    'get /contents/:path(*)': async ({ params, query }) => {
      const sha = await found(treeAt(query.ref)[params.path]);
      const content = objects.get(sha);
      return content.length > 2 ** 20
        ? { sha, encoding: 'none', content: '' }
        : { sha, encoding: 'base64', content };
    },
    'get /git/blobs/:file_sha': ({ params }) => ({
      content: objects.get(params.file_sha),
      encoding: 'base64',
    }),
    'post /git/blobs': ({ body }) => ({ sha: put(body.content) }),
    'get /git/commits/:commit_sha': ({ params }) => ({
      tree: { sha: objects.get(params.commit_sha).tree },
    }),
    'post /git/trees': ({ body }) => ({
      sha: changed(
        objects.get(body.base_tree),
        body.tree.map(({ path, sha }) => [path, sha]),
      ),
    }),
    'post /git/commits': ({ body }) => ({ sha: put(body) }),
    'post /git/refs': ({ body }) => {
      const name = body.ref.replace('refs/heads/', '');
      if (branches.has(name)) throw refuse(422, 'Reference already exists');
      branches.set(name, body.sha);
      return { ref: body.ref };
    },
    'patch /git/refs/heads/:ref(*)': ({ params, body }) => {
      if (objects.get(body.sha).parents[0] !== branches.get(params.ref))
        throw refuse(422, 'Update is not a fast forward');
      branches.set(params.ref, body.sha);
      return { ref: `refs/heads/${params.ref}` };
    },
    'post /pulls': ({ body }) => asGithub(open(body.head, body.base)),
    'get /pulls': (request, response) => {
      const { head, state } = request.query;
      const all = pulls.filter(
        pull =>
          (!head || head === `shop:${pull.head}`) &&
          [asGithub(pull).state, 'all'].includes(state),
      );
      return paged(request, response, all).map(asGithub);
    },
    'get /pulls/:pull_number': ({ params }) =>
      asGithub(pulls[params.pull_number - 1]),
    'patch /pulls/:pull_number': ({ params, body }) =>
      asGithub(update(pulls[params.pull_number - 1], body)),
  };

  const asGitlab = ({ number, state, at }) => ({
    iid: number,
    web_url: `https://gitlab.example.com/shop/deploy/-/merge_requests/${number}`,
    state: state === 'open' ? 'opened' : state,
    sha: first,
    merge_commit_sha: null,
    squash_commit_sha: null,
    updated_at: at,
  });
  const gitlab = {
    'get /repository/branches/:name': async ({ params }) => ({
      commit: { id: await found(branches.get(params.name)) },
    }),
    'get /repository/archive': ({ query, headers }) => {
      if (headers['sec-fetch-mode'] === 'cors')
        throw refuse(406, '406 Not Acceptable');
      return archiveAt(query.sha);
    },
    'get /repository/files/:path': async ({ params, query }) => {
      const blob = await found(treeAt(query.ref)[params.path]);
      return { content: objects.get(blob), last_commit_id: blob };
    },
    'post /repository/commits': ({
      body: { branch, start_sha: start, actions },
    }) => {
      if (branches.has(branch) === Boolean(start))
        throw refuse(400, 'A branch is needed, or a start');
      const tree = treeAt(start ?? branches.get(branch));
      if (
        actions.some(
          each =>
            (each.action === 'create') === Boolean(tree[each.file_path]) ||
            ![undefined, tree[each.file_path]].includes(each.last_commit_id),
        )
      )
        throw refuse(400, 'The file has changed since you started editing it');
      const entries = actions.map(each => [
        each.file_path,
        each.action !== 'delete' && put(each.content),
      ]);
      return {
        id: branches
          .set(branch, put({ tree: changed(tree, entries) }))
          .get(branch),
      };
    },
    'post /merge_requests': ({ body }) =>
      asGitlab(open(body.source_branch, body.target_branch)),
    'get /merge_requests': (request, response) =>
      paged(
        request,
        response,
        pulls.filter(
          ({ head }) => (request.query.source_branch ?? head) === head,
        ),
      ).map(asGitlab),
    'get /merge_requests/:iid': ({ params }) => asGitlab(pulls[params.iid - 1]),
    'put /merge_requests/:iid': ({ params, body }) =>
      asGitlab(
        update(
          pulls[params.iid - 1],
          body.state_event === 'close' ? { state: 'closed' } : {},
        ),
      ),
  };

  const app = express().use(express.json({ limit: '10mb' }));
  for (const [base, routes] of Object.entries({
    '/repos/shop/deploy': github,
    '/projects/shop%2Fdeploy': gitlab,
  }))
    for (const [route, answer] of Object.entries(routes)) {
      const [method, path] = route.split(' ');
      app[method](base + path, async (request, response) => {
        const call = { method, path, query: request.query, body: request.body };
        standIn.requests.push(call);
        try {
          if (request.headers.authorization !== 'Bearer the-token')
            throw refuse(401, 'Bad credentials');
          if (standIn.limit)
            throw (
              response.set(standIn.limit.headers) &&
              refuse(standIn.limit.status, 'API rate limit exceeded')
            );
          response.send((call.reply = await answer(request, response)));
        } catch ({ status = 500, message }) {
          response.status(status).json({ message });
        }
      });
    }
  const server = createServer(app);
  return Object.assign(standIn, {
    url: `http://127.0.0.1:${await listenOnLoopback(server)}`,
    merge: number => update(pulls[number - 1], { state: 'merged' }),
    stop: () => server.close().closeAllConnections(),
  });
}
