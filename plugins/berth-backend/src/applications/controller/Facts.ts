import type { ConditionReport } from '@berth/kube';
import type { Finding, Plan, Rollout } from '@berth/manifests';
import type { Withheld } from './hosts/hostClaims';

/** What a pass found out about an Application, a SKIPJob or a Routing. */
export interface Facts extends Plan {
  /** Why the API server will refuse some of the objects. */
  refusable?: Finding[];
  withheld?: Withheld[];
  /** With Gateway API routing under Istio. It serves unless it is `waitingFor` something. */
  standard?: { waitingFor?: string; legacyActive: boolean };
  /** An overlap with another owner's path, which is being served all the same. */
  pathConflict?: string;
  rollout?: Rollout;
  /** Whether time alone can change the rollout, since some rules wait before they call a pod broken or well. */
  isUnsettled?: boolean;
  /** Whether it depends on the Secrets of a login, which are not watched. */
  readsSecrets?: boolean;
  /** A SKIPJob's `Ready`, `Failed`, `Running` and `Finished`. */
  run?: ConditionReport[];
}
