import type { FaultProxy } from '@berth/local-cluster';

/** The Lease, the ping, looking for kinds, and Berth asking what it may list itself. Each comes at its own pace, whatever the load. */
const UPKEEP =
  /\/leases\b|\/selfsubjectaccessreviews$|^\/(api(\/v1)?|apis(\/[^/]+){0,2}|version)$/;

/** The API calls so far, less the watches and the upkeep. */
export function callsOf({ requests }: FaultProxy): FaultProxy['requests'] {
  return requests.filter(({ watch, path }) => !watch && !UPKEEP.test(path));
}
