import { createRoot } from 'react-dom/client';
import { createApp } from '@backstage/frontend-defaults';
import '@backstage/ui/css/styles.css';

createRoot(document.getElementById('root')!).render(createApp().createRoot());
