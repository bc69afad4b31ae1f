import type { HealthReport } from '@berth/health';
import type { ResourceState } from '@berth/plugin-berth-common';

export const PHASES: Record<ResourceState['phase'], HealthReport> = {
  ready: { level: 'ok', text: 'Ready' },
  failed: { level: 'broken', text: 'Failed' },
  pending: { level: 'waiting', text: 'Pending' },
  paused: { level: 'waiting', text: 'Paused' },
  deleting: { level: 'waiting', text: 'Being deleted' },
};
