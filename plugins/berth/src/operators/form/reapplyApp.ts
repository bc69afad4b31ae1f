import { isStandIn } from '@berth/manifests';
import { reapply, type Draft, type Reapplied } from '../../editor';

/**
 * A stand-in means another password in another version of the instance. One
 * that the merge takes from the old version is spoilt, so that it must be typed again.
 */
export function reapplyApp(base: Draft, mine: Draft, theirs: Draft): Reapplied {
  const spoilt = (draft: Draft) =>
    JSON.parse(JSON.stringify(draft), (_key, value) =>
      typeof value === 'string' && isStandIn(value) ? `${value} (old)` : value,
    );
  return {
    value: reapply(spoilt(base), spoilt(mine), theirs).value,
    clashes: reapply(base, mine, theirs).clashes,
  };
}
