import type { Csv } from '@berth/manifests';

/** A version that is being replaced runs until its successor is ready. */
export const isServing = ({ status }: Csv) =>
  ['Succeeded', 'Replacing'].includes(status?.phase ?? '');

/**
 * Whether OLM has given up on its Deployments since they last worked. It is then `Failed` for a second
 * in every five minutes, and otherwise looks like a first install, so only its history tells.
 */
export function hasGoneDown({ status = {} }: Csv): boolean {
  const history = [...(status.conditions ?? []), status];
  return history
    .slice(history.findLastIndex(({ phase }) => phase === 'Succeeded') + 1)
    .some(
      ({ phase, reason = '' }) =>
        phase === 'Failed' &&
        ['ComponentUnhealthy', 'InstallCheckFailed'].includes(reason),
    );
}
