import type { Deployable } from '@berth/manifests';
import { applicationUpdatePermission } from '@berth/plugin-berth-common';
import type {
  KindHistories,
  KindHistory,
} from '../platform/clusters/contributions';
import { DeployableWriter } from './routes/DeployableWriter';
import { editableDeployable as editable } from './routes/editable';
import { readTarget } from './routes/lookUp';

const history: KindHistory = {
  permission: applicationUpdatePermission,
  editable,
  setBack: (visit, live, spec) =>
    new DeployableWriter(visit).replace(
      readTarget({ ...live.metadata, kind: live.kind }),
      {
        manifest: { ...editable.manifestOf(live as Deployable), spec },
        version: editable.versionOf(live as Deployable),
      },
    ),
};

export const deployableHistory: KindHistories = {
  Application: history,
  Job: history,
  Routing: history,
};
