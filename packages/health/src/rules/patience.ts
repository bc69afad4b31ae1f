const SECOND = 1_000;
const MINUTE = 60 * SECOND;

/** How long something may be amiss before it is a fault, in milliseconds. */
export const PATIENCE = {
  /** Objects that belong together are applied one after the other. */
  apply: 10 * SECOND,
  /** A controller or a node tries again, and often succeeds. */
  retry: 30 * SECOND,
  /** An application starts, a volume is made or attached, a controller takes notice. */
  start: 2 * MINUTE,
  /** A large image is pulled, a migration runs, a certificate is issued. */
  slow: 5 * MINUTE,
  /** A Deployment's default deadline. The kubelet forgets a crash after this long, too. */
  recent: 10 * MINUTE,
};
