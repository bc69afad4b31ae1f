export const NO_ROLLBACK =
  'OLM has no rollback: an upgraded operator cannot go back to an earlier version. Only the spec of an instance can be set back.';

export const APPROVALS: ['Automatic' | 'Manual', string][] = [
  ['Automatic', 'Automatic: upgrade when the channel does'],
  ['Manual', 'Manual: each plan waits for approval'],
];

export function describeTargets(targets: string[]): string {
  return targets.includes('') ? 'All namespaces' : targets.join(', ') || '–';
}
