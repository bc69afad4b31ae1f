import type { HealthIn } from '../../platform/clusters/contributions';
import type { Handlers } from '../../platform/http/createRouter';
import { listApps, readApp } from './readApps';
import { listKinds, readKind, readKindIcon } from './readKinds';
import { createApp, deleteApp, retryApp, updateApp } from './writeApp';

export const appRoutes = (healthIn: HealthIn) =>
  ({
    listOperatorKinds: listKinds,
    getOperatorKind: readKind,
    getOperatorKindIcon: readKindIcon,
    listOperatorApps: visit => listApps(visit, healthIn),
    getOperatorApp: visit => readApp(visit, healthIn),
    createOperatorApp: createApp,
    updateOperatorApp: updateApp,
    retryOperatorApp: retryApp,
    deleteOperatorApp: deleteApp,
  }) satisfies Partial<Handlers>;
