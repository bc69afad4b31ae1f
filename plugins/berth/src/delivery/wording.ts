import type { GitSync, PullRequestSummary } from '@berth/plugin-berth-common';
import type { HealthProps } from '../layout/Health';

export const PULL_STATES: Record<PullRequestSummary['state'], HealthProps> = {
  opening: { level: 'waiting', text: 'Being opened' },
  open: { level: 'waiting', text: 'Open' },
  merged: { level: 'waiting', text: 'Merged, and not synced yet' },
  synced: { level: 'ok', text: 'Synced' },
  closed: { level: 'idle', text: 'Closed' },
};

const SYNC_STATES: Record<GitSync['state'], HealthProps> = {
  synced: { level: 'ok', text: 'In sync' },
  syncing: { level: 'waiting', text: 'Syncing' },
  outOfSync: { level: 'warning', text: 'Out of sync' },
  failed: { level: 'broken', text: 'The sync fails' },
  suspended: { level: 'idle', text: 'The sync is suspended' },
  unknown: { level: 'warning', text: 'Not compared with Git' },
};

/** With commits and digests cut to their start. */
export const shortened = (text: string) =>
  text.replace(/([0-9a-f]{8})[0-9a-f]{32,}/g, '$1');

export function describeSync({
  tool,
  name,
  revision,
  state,
}: GitSync): HealthProps {
  const source = `${tool} syncs it as ${name}${revision ? `, from ${shortened(revision)}` : ''}`;
  return { ...SYNC_STATES[state], detail: source };
}
