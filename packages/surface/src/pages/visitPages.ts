import {
  coreExtensionData,
  type ExtensionDefinition,
  type OverridableFrontendPlugin,
} from '@backstage/frontend-plugin-api';
import {
  createExtensionTester,
  renderTestApp,
} from '@backstage/frontend-test-utils';
import { merge, namesOf, type Names } from '../Names';
import { offered } from './recordingRouter';

interface Exports {
  /** Backstage has no public list of a plugin's extensions. */
  default: OverridableFrontendPlugin<
    {},
    {},
    Record<string, ExtensionDefinition>
  > & { extensions: { id: string }[] };
  berthPlugin: { getId(): string; routes: object };
}

/** Runs in a browser's window. */
export async function visitPages({
  default: plugin,
  berthPlugin: legacy,
}: Exports): Promise<Names> {
  const extensions: Names[] = [];
  for (const { id } of plugin.extensions) {
    const path =
      /^(page|entity-content):/.test(id) &&
      createExtensionTester(plugin.getExtension(id)).get(
        coreExtensionData.routePath,
      );
    offered.clear();
    if (path) offered.add(path);
    if (path && id.startsWith('page:')) await visit(plugin, path);
    extensions.push({ [id]: namesOf([...offered]) });
  }
  return {
    extensions: merge(extensions),
    'route refs': {
      [plugin.pluginId]: namesOf(Object.keys(plugin.routes)),
      [`legacy ${legacy.getId()}`]: namesOf(Object.keys(legacy.routes)),
    },
  };
}

/** A page has drawn its routes by the time that it asks for more than the list of clusters. */
async function visit(plugin: Exports['default'], path: string): Promise<void> {
  const drawn = new Promise<void>(resolve => {
    window.fetch = async request => {
      const { url } = new Request(request);
      if (/kubernetes\/(self-service\/)?clusters$/.test(url))
        return Response.json({ items: [{ name: 'local' }] });
      if (url.includes('/api/kubernetes/')) resolve();
      return new Promise(() => {});
    };
  });
  const { unmount } = renderTestApp({
    features: [plugin],
    initialRouteEntries: [path],
  });
  await drawn;
  unmount();
}
