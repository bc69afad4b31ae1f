import { build, type Plugin } from 'esbuild';
import { JSDOM, VirtualConsole } from 'jsdom';
import type { Checkout } from '../Checkout';
import type { Names } from '../Names';

const VISITS_MS = 120_000;

/** The extensions of the frontend plugin, with the addresses that each serves when it is drawn. */
export async function readFrontend(checkout: Checkout): Promise<Names> {
  const recordRoutes: Plugin = {
    name: 'record-routes',
    setup: bundler =>
      bundler.onResolve({ filter: /^react-router-dom$/ }, ({ importer }) =>
        importer.startsWith(checkout.path('plugins'))
          ? { path: require.resolve('./recordingRouter') }
          : undefined,
      ),
  };
  const { outputFiles } = await build({
    stdin: {
      contents: `import * as plugin from '@berth/plugin-berth';
        import { visitPages } from ${JSON.stringify(require.resolve('./visitPages'))};
        window.visited = visitPages(plugin);`,
      resolveDir: checkout.root,
    },
    bundle: true,
    write: false,
    jsx: 'automatic',
    loader: { '.css': 'empty', '.svg': 'empty' },
    define: { 'process.env.NODE_ENV': '"test"', global: 'window' },
    // Backstage's bundler has stand-ins for these, which a part that loads late asks for.
    external: ['crypto', 'os', 'path'],
    plugins: [recordRoutes],
    logLevel: 'error',
  });
  const errors: string[] = [];
  const { window } = new JSDOM('', {
    url: 'http://localhost',
    runScripts: 'outside-only',
    pretendToBeVisual: true,
    virtualConsole: new VirtualConsole().on('jsdomError', ({ message }) =>
      errors.push(message),
    ),
  });
  Object.assign(window, {
    Request,
    Response,
    Headers,
    AbortSignal,
    AbortController,
    TextEncoder,
    TextDecoder,
    structuredClone,
  });
  window.eval(outputFiles[0].text);
  try {
    return await new Promise((resolve, reject) => {
      window.visited.then(resolve, reject);
      window.setTimeout(() => {
        const causes = [window.document.body.textContent, ...errors];
        reject(new Error(`A page did not load: ${causes.join('\n')}`));
      }, VISITS_MS);
    });
  } finally {
    window.close();
  }
}
