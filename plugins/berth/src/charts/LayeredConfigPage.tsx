import { Route, Routes } from 'react-router-dom';
import { ApplicationList } from '../applications/ApplicationList';
import { ClusterPage } from '../layout/ClusterPage';
import { AppPage } from './AppPage';
import { HelmReleasePage } from './HelmReleasePage';
import { NewApp } from './NewApp';

export function LayeredConfigPage() {
  return (
    <Routes>
      <Route index element={<ApplicationList only="HelmApp" />} />
      <Route
        path="new"
        element={
          <ClusterPage
            title="Layered config"
            subtitle="Helm values merged from layers, and where each one came from"
          >
            {cluster => <NewApp key={cluster} cluster={cluster} />}
          </ClusterPage>
        }
      />
      <Route path=":namespace/:name" element={<AppPage />} />
      <Route path=":namespace/:name/edit" element={<AppPage isEdit />} />
      <Route path=":namespace/:name/flux" element={<HelmReleasePage />} />
    </Routes>
  );
}
