import type { KubeObject, Live } from '@berth/kube';
import type { App, LayerObject } from '@berth/manifests';
import type { ResourceState } from '@berth/plugin-berth-common';
import { stateOf } from '../platform/status/stateOf';

export const PAUSED_ANNOTATION = 'app-operator.giantswarm.io/paused';

export type LiveLayer = Live<KubeObject & LayerObject>;

export const isPaused = ({ metadata }: KubeObject) =>
  metadata.annotations?.[PAUSED_ANNOTATION] === 'true';

export const appStateOf = (app: Live<App>): ResourceState =>
  isPaused(app) ? { phase: 'paused' } : stateOf(app);
