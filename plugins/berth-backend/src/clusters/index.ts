export type { Cluster } from './Cluster';
export { Clusters } from './Clusters';
export { registerClusters } from './registerClusters';
