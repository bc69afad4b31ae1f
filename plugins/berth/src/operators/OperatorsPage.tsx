import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { ApplicationList } from '../applications/ApplicationList';
import { ClusterPage } from '../layout/ClusterPage';
import { AppDetail } from './apps/AppDetail';
import { KindCatalog } from './apps/KindCatalog';
import { CreateApp } from './form/CreateApp';
import { EditApp } from './form/EditApp';
import { InstalledDetail } from './installed/InstalledDetail';
import { OlmSection } from './OlmSection';
import { PackageDetail } from './packages/PackageDetail';
import { ClusterContext } from './paths';

const page = (title: string, subtitle: string) => (content: ReactNode) => (
  <ClusterPage title={title} subtitle={subtitle}>
    {cluster => (
      <ClusterContext.Provider key={cluster} value={cluster}>
        {content}
      </ClusterContext.Provider>
    )}
  </ClusterPage>
);

const operators = page(
  'Operators',
  'Install what runs databases and other services for your teams',
);
const catalog = page(
  'Create from Catalog',
  'Have an operator run a service for you',
);
const apps = page(
  'Operator Backed Apps',
  'The services that operators run for your teams',
);

export function OperatorsPage() {
  return (
    <Routes>
      <Route path="*" element={operators(<OlmSection tab="packages" />)} />
      <Route
        path="installed"
        element={operators(<OlmSection tab="installed" />)}
      />
      <Route path="sources" element={operators(<OlmSection tab="sources" />)} />
      <Route
        path="packages/:catalogNamespace/:catalog/:name"
        element={operators(<PackageDetail />)}
      />
      <Route
        path="installed/:namespace/:name"
        element={operators(<InstalledDetail />)}
      />
      <Route path="catalog" element={catalog(<KindCatalog />)} />
      <Route path="catalog/:kind" element={catalog(<CreateApp />)} />
      <Route path="apps" element={<ApplicationList only="OperatorApp" />} />
      <Route path="apps/:kind/:name" element={<AppDetail />} />
      <Route path="apps/:kind/:name/edit" element={apps(<EditApp />)} />
    </Routes>
  );
}
