import { readFileSync } from 'node:fs';
import type { KubeClient } from '@berth/kube';
import { startGitea, startGitSync, type OnExit } from '@berth/local-cluster';
import { readManifests } from '@berth/manifests';
import type { Home } from './Home';
import { inRepository } from './repository';

export const IN_GIT = 'shop-prod';
const REPOSITORY = 'shop/deploy';
const FOLDER = 'prod';

/** Runs Gitea, with the shop's production in a repository. */
export async function serveSampleRepository(
  home: Home,
  { isEmpty }: { isEmpty: boolean },
  onExit: OnExit,
) {
  const gitea = await startGitea({ folder: home.path('gitea') });
  onExit(gitea.stop);
  const repository = await gitea.ensureRepository(
    REPOSITORY,
    sampleFiles(isEmpty),
  );
  const { name, password, token } = gitea.reviewer;
  return {
    repository,
    settings: {
      git: [
        {
          namespaces: [IN_GIT],
          repository,
          folder: FOLDER,
          directWrites: false,
        },
      ],
    },
    config: {
      integrations: { gitea: [gitea.integration] },
      berth: { pullRequests: { pollSeconds: 1 } },
    },
    env: {
      GITEA_URL: gitea.url,
      GITEA_USER: name,
      GITEA_PASSWORD: password,
      GITEA_TOKEN: token,
    },
    /** Call it once the namespace exists. */
    async startSync(client: KubeClient) {
      const source = {
        repoURL: `${repository}.git`,
        gitFolder: gitea.pathOf(REPOSITORY),
        path: FOLDER,
      };
      onExit(
        (
          await startGitSync(client, {
            ...source,
            name: IN_GIT,
            namespace: IN_GIT,
          })
        ).stop,
      );
    },
  };
}

function sampleFiles(isEmpty: boolean): Record<string, string> {
  const documents = readFileSync(
    inRepository('examples/demo/applications.yaml'),
    'utf8',
  ).split(/^---\n/m);
  const files = documents
    .map(text => ({
      text,
      ...readManifests(Buffer.from(text), 'applications.yaml')[0].metadata,
    }))
    .filter(({ namespace }) => namespace === IN_GIT && !isEmpty)
    .map(({ name, text }) => [`${name}.yaml`, text])
    .sort();
  const resources = files.map(([name]) => `\n  - ${name}`).join('') || ' []';
  const kustomization = `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:${resources}\n`;
  return Object.fromEntries(
    [...files, ['kustomization.yaml', kustomization]].map(([name, text]) => [
      `${FOLDER}/${name}`,
      text,
    ]),
  );
}
