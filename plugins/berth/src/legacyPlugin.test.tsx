import { BrowserRouter, Route } from 'react-router-dom';
import {
  AppRouter,
  createSpecializedApp,
  FlatRoutes,
} from '@backstage/core-app-api';
import {
  createApiFactory,
  discoveryApiRef,
  errorApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { themes, UnifiedThemeProvider } from '@backstage/theme';
import { render, screen } from '@testing-library/react';
import { ApplicationsPage, OperatorsPage } from './legacyPlugin';

const REPLIES = {
  clusters: { items: [{ name: 'local' }] },
  health: { items: [], total: 0, unread: [] },
  projects: { items: [], total: 0 },
  'operator-apps': { items: [], total: 0, unread: [] },
  'application-options': { namespaces: [] },
};

/** A portal of the legacy system, opened at `/platform/services`. */
async function openPortal(routes) {
  window.history.pushState({}, '', '/platform/services');
  const Nothing = () => null;
  const Root = createSpecializedApp({
    apis: [
      createApiFactory(discoveryApiRef, {
        getBaseUrl: async () => 'http://portal',
      }),
      createApiFactory(errorApiRef, { post() {} }),
      createApiFactory(fetchApiRef, {
        fetch: async url =>
          new Response(
            JSON.stringify(REPLIES[new URL(url).pathname.split('/').at(-1)]),
          ),
      }),
    ],
    configLoader: async () => [],
    icons: {},
    themes: [
      {
        id: 'light',
        variant: 'light',
        Provider: props => (
          <UnifiedThemeProvider theme={themes.light} {...props} />
        ),
      },
    ],
    components: {
      Router: BrowserRouter,
      Progress: Nothing,
      NotFoundErrorPage: Nothing,
      BootErrorPage: Nothing,
      ErrorBoundaryFallback: ({ error }) => error.message,
    },
  }).createRoot(
    <AppRouter>
      <FlatRoutes>
        <Route path="/platform/services" element={<ApplicationsPage />} />
        {routes}
      </FlatRoutes>
    </AppRouter>,
  );
  render(<Root />);
  await screen.findByText('No applications', {}, { timeout: 50_000 });
}

it('links to another page where the portal has mounted it', async () => {
  await openPortal(<Route path="/add-ons" element={<OperatorsPage />} />);
  expect(screen.getByText('Operator Backed Apps')).toHaveAttribute(
    'href',
    '/add-ons/apps',
  );
});

it('has no link to a page that the portal leaves out', async () => {
  await openPortal();
  expect(screen.queryByText('Operator Backed Apps')).toBeNull();
});
