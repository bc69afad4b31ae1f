import { createRoot } from 'react-dom/client';
import { Route } from 'react-router-dom';
import { createApp } from '@backstage/app-defaults';
import { AppRouter, FlatRoutes } from '@backstage/core-app-api';
import { SignInPage } from '@backstage/core-components';
import {
  CatalogEntityPage,
  CatalogIndexPage,
  EntityLayout,
} from '@backstage/plugin-catalog';
import { EntityKubernetesContent } from '@backstage/plugin-kubernetes';
import '@backstage/ui/css/styles.css';
import * as berth from '@berth/plugin-berth';

const app = createApp({
  components: {
    SignInPage: props => <SignInPage {...props} providers={['guest']} />,
  },
});

const Root = app.createRoot(
  <AppRouter>
    <FlatRoutes>
      <Route path="/catalog" element={<CatalogIndexPage />} />
      <Route
        path="/catalog/:namespace/:kind/:name"
        element={<CatalogEntityPage />}
      >
        <EntityLayout>
          <EntityLayout.Route path="/stock" title="Stock">
            <EntityKubernetesContent />
          </EntityLayout.Route>
          <EntityLayout.Route
            path="/kubernetes"
            title="Kubernetes"
            if={berth.isKubernetesAvailable}
          >
            <berth.EntityBerthKubernetesContent />
          </EntityLayout.Route>
        </EntityLayout>
      </Route>
      <Route path="/overview" element={<berth.OverviewPage />} />
      <Route path="/projects" element={<berth.ProjectsPage />} />
      <Route path="/applications" element={<berth.ApplicationsPage />} />
      <Route path="/layered-config" element={<berth.LayeredConfigPage />} />
      <Route path="/operators" element={<berth.OperatorsPage />} />
      <Route path="/project-rules" element={<berth.PaasConfigPage />} />
      <Route path="/clusters" element={<berth.ClustersPage />} />
    </FlatRoutes>
  </AppRouter>,
);

createRoot(document.getElementById('root')!).render(<Root />);
