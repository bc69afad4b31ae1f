import { Route, Routes } from 'react-router-dom';
import { PullRequestPage } from '../delivery/PullRequestPage';
import { ClusterPage } from '../layout/ClusterPage';
import { ApplicationList } from './ApplicationList';
import { DeployablePage } from './DeployablePage';
import { Detail } from './detail/Detail';
import { CreateForm } from './form/CreateForm';
import { EditForm } from './form/EditForm';

const ONE = ':cluster/:namespace/:kind/:name';

export function ApplicationsPage() {
  return (
    <Routes>
      <Route path="*" element={<ApplicationList only="Deployed" />} />
      <Route
        path="new"
        element={
          <ClusterPage title="Applications" subtitle="Deploy something new">
            {cluster => <CreateForm cluster={cluster} />}
          </ClusterPage>
        }
      />
      <Route path="pull-requests/:cluster/:id" element={<PullRequestPage />} />
      <Route path={ONE} element={<DeployablePage View={Detail} />} />
      <Route
        path={`${ONE}/edit`}
        element={<DeployablePage View={EditForm} />}
      />
    </Routes>
  );
}
