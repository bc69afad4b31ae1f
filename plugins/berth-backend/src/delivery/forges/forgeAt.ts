import {
  DefaultGithubCredentialsProvider,
  getGiteaRequestOptions,
  type ScmIntegrationRegistry,
} from '@backstage/integration';
import type { Forge } from './Forge';
import { ForgeApi } from './ForgeApi';
import { gitea } from './gitea';
import { github } from './github';
import { gitlab } from './gitlab';

/** Throws unless the repository is on a host of Backstage's `integrations`. */
export function forgeAt(
  url: string,
  integrations: ScmIntegrationRegistry,
): Forge {
  const pathBelow = (base = '') =>
    new URL(url).pathname
      .slice(new URL(base || '/', url).pathname.length)
      .replace(/^\//, '');

  const onGithub = integrations.github.byUrl(url)?.config;
  if (onGithub?.apiBaseUrl) {
    const provider =
      DefaultGithubCredentialsProvider.fromIntegrations(integrations);
    const credentials = async () =>
      (await provider.getCredentials({ url })).headers;
    const api = new ForgeApi(
      'GitHub',
      `${onGithub.apiBaseUrl}/repos/${pathBelow()}`,
      credentials,
    );
    return github(api, pathBelow().split('/')[0]);
  }

  const onGitlab = integrations.gitlab.byUrl(url)?.config;
  if (onGitlab) {
    const { apiBaseUrl, baseUrl, token } = onGitlab;
    const project = `${apiBaseUrl}/projects/${encodeURIComponent(pathBelow(baseUrl))}`;
    return gitlab(
      new ForgeApi('GitLab', project, async () => ({
        Authorization: `Bearer ${token ?? ''}`,
      })),
    );
  }

  const onGitea = integrations.gitea.byUrl(url)?.config;
  if (onGitea) {
    const { baseUrl } = onGitea;
    const { headers } = getGiteaRequestOptions(onGitea);
    return gitea(
      new ForgeApi(
        'Gitea',
        `${baseUrl}/api/v1/repos/${pathBelow(baseUrl)}`,
        async () => headers,
      ),
    );
  }
  throw new Error(
    `Invalid config: the host of ${url} is not under integrations.github (with its apiBaseUrl), integrations.gitlab or integrations.gitea; add it there`,
  );
}
