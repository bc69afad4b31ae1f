import { createRoot } from 'react-dom/client';
import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule } from '@backstage/frontend-plugin-api';
import {
  NavContentBlueprint,
  SignInPageBlueprint,
} from '@backstage/plugin-app-react';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import orgPlugin from '@backstage/plugin-org/alpha';
import signalsPlugin from '@backstage/plugin-signals/alpha';
import '@backstage/ui/css/styles.css';
import berthPlugin from '@berth/plugin-berth';
import { DemoSidebar } from './DemoSidebar';
import { DemoSignInPage } from './DemoSignInPage';

const demoModule = createFrontendModule({
  pluginId: 'app',
  extensions: [
    SignInPageBlueprint.make({
      params: { loader: async () => DemoSignInPage },
    }),
    NavContentBlueprint.make({ params: { component: DemoSidebar } }),
  ],
});

const app = createApp({
  features: [
    catalogPlugin,
    notificationsPlugin,
    orgPlugin,
    signalsPlugin,
    berthPlugin,
    demoModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
