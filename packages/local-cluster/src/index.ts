export { kubeconfigFor } from './control-plane/kubeconfig';
export { eventually } from './eventually';
export { install } from './install';
export { freePorts, listenOnLoopback, LOOPBACK } from './loopback';
export { SIMULATE_ANNOTATION } from './node/pod';
export { findOnPath, Program } from './Program';
export { openShiftCrds, schemalessCrd } from './standInCrds';
export { startFaultProxy, type FaultProxy } from './startFaultProxy';
export { startLocalCluster, type LocalCluster } from './startLocalCluster';
