/** Loads the page that is mounted at each route. */
export const PAGES = {
  overview: async () => (await import('./overview/OverviewPage')).OverviewPage,
  projects: async () => (await import('./projects/ProjectsPage')).ProjectsPage,
  paasConfig: async () =>
    (await import('./projects/config/PaasConfigPage')).PaasConfigPage,
  applications: async () =>
    (await import('./applications/ApplicationsPage')).ApplicationsPage,
  operators: async () =>
    (await import('./operators/OperatorsPage')).OperatorsPage,
  clusters: async () => (await import('./admin/ClustersPage')).ClustersPage,
  layeredConfig: async () =>
    (await import('./charts/LayeredConfigPage')).LayeredConfigPage,
};

export const loadTab = async () =>
  (await import('./workloads/KubernetesTab')).KubernetesTab;

export const loadHealthCard = async () =>
  (await import('./catalog/HealthCard')).HealthCard;

export const loadHealthTable = async () =>
  (await import('./catalog/HealthTableCard')).HealthTableCard;

export const loadEnvironmentsCard = async () =>
  (await import('./catalog/EnvironmentsCard')).EnvironmentsCard;
