/**
 * The setting `berth.paths`: where the portal mounts the pages that others link to.
 *
 * @public
 */
export interface PagePaths {
  projects?: string;
  applications?: string;
  layeredConfig?: string;
  operators?: string;
}

/**
 * The addresses of Berth's pages, for code that runs outside the frontend and
 * so has no route refs. Without `portalUrl`, they start at the portal's root.
 *
 * @public
 */
export class PageLinks {
  constructor(
    private readonly paths: PagePaths = {},
    private readonly portalUrl = '',
  ) {}

  project(cluster: string, name: string): string {
    return this.below('projects', cluster, name);
  }

  projectRequest(cluster: string, id: string): string {
    return this.below('projects', 'requests', cluster, id);
  }

  application(
    cluster: string,
    namespace: string,
    name: string,
    kind = 'Application',
  ): string {
    return this.below(
      'applications',
      cluster,
      namespace,
      kind.toLowerCase(),
      name,
    );
  }

  pullRequest(cluster: string, id: string): string {
    return this.below('applications', 'pull-requests', cluster, id);
  }

  helmApp(cluster: string, namespace: string, name: string): string {
    return `${this.below('layeredConfig', namespace, name)}?${new URLSearchParams({ cluster })}`;
  }

  /** `crd` is the name of its kind's CustomResourceDefinition. */
  operatorApp(
    cluster: string,
    namespace: string,
    name: string,
    crd: string,
  ): string {
    return `${this.below('operators', 'apps', crd, name)}?${new URLSearchParams({ cluster, namespace })}`;
  }

  private below(page: keyof PagePaths, ...parts: string[]): string {
    const byDefault = page === 'layeredConfig' ? 'layered-config' : page;
    return [
      this.portalUrl.replace(/\/$/, ''),
      ...(this.paths[page] ?? byDefault).split('/').filter(Boolean),
      ...parts.map(encodeURIComponent),
    ].join('/');
  }
}
