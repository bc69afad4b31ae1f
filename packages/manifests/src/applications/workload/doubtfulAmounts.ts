import type { Application } from '../application/schema';
import { doubtsAbout } from '../../core/quantity/doubts';
import { containersOf, type WithContainers } from './containersOf';

type Spec = WithContainers & Pick<Application['spec'], 'stateful'>;

/** The amounts of an Application's or a SKIPJob's containers and volumes that are probably not meant. */
export function doubtfulAmounts(spec: Spec) {
  const claims = (spec.stateful?.volumeClaimTemplates ?? []).map(
    (claim, at) =>
      [`spec.stateful.volumeClaimTemplates.${at}.spec`, claim.spec] as const,
  );
  return doubtsAbout(
    Object.fromEntries(
      [...containersOf(spec), ...claims].flatMap(([field, { resources }]) => [
        [`${field}.resources.limits`, resources?.limits],
        [`${field}.resources.requests`, resources?.requests],
      ]),
    ),
    'container',
  );
}
