import { createRoot } from 'react-dom/client';
import { ProxiedSignInPage } from '@backstage/core-components';
import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule } from '@backstage/frontend-plugin-api';
import { SignInPageBlueprint } from '@backstage/plugin-app-react';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import kubernetesPlugin from '@backstage/plugin-kubernetes/alpha';
import '@backstage/ui/css/styles.css';

const signIn = SignInPageBlueprint.make({
  params: {
    loader: async () => props => (
      <ProxiedSignInPage
        {...props}
        provider="demo"
        headers={{ 'X-Demo-User': 'shop-dev' }}
      />
    ),
  },
});

const features = [
  catalogPlugin,
  kubernetesPlugin,
  createFrontendModule({ pluginId: 'app', extensions: [signIn] }),
];
createRoot(document.getElementById('root')!).render(
  createApp({ features }).createRoot(),
);
