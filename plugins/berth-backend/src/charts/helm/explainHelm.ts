import { firstOf, type App } from '@berth/manifests';
import type { HelmError } from './runHelm';

export interface Failure {
  /** The word for `status.release.status`. */
  status: string;
  message: string;
  /** What Helm said, where it may quote a Secret. */
  withheld?: string;
}

const CAUSES: [RegExp, string, string][] = [
  [
    /don't meet the specifications of the schema/,
    'values-schema-violation',
    "The values break the chart's schema",
  ],
  [
    / is forbidden: /,
    'failed',
    "The cluster refused an object; a chart may make only what its installer may, in the App's own namespace",
  ],
  [
    /exists and cannot be imported/,
    'already-exists',
    'An object of the chart exists, and belongs to something else',
  ],
  [
    /error validating|failed to create typed patch| is invalid: /,
    'validation-failed',
    'The cluster found an object of the chart invalid',
  ],
  [
    /parse error|execution error|executing "|unable to build kubernetes objects/,
    'invalid-manifest',
    'The chart does not render with these values',
  ],
];

export function errorSecretName({ metadata }: App): string {
  return `${metadata.name}-helm-error`;
}

/**
 * A template can cut, join or encode a value before Helm quotes it, so no
 * search could clean the output. With any value from a Secret, it is withheld.
 */
export function explainHelm(
  { output, clusterWide }: HelmError,
  app: App,
  secretKeys: string[],
): Failure {
  if (clusterWide.length > 0) {
    // A name may be made from a Secret's value.
    const objects = clusterWide.map(({ kind, name }) =>
      secretKeys.length > 0 ? `a ${kind}` : `${kind} ${name}`,
    );
    return {
      status: 'failed',
      message: `The chart needs cluster-wide objects, which an App may not make: ${firstOf([...new Set(objects)], 20)}. Switch them off in its values, or with install.skipCRDs, and have an administrator make them`,
    };
  }
  const said = output
    .slice(Math.max(0, output.search(/^Error: /m)))
    .replace(/^Error: (UPGRADE FAILED: )?/, '')
    .trim();
  const [, status = 'failed', cause = 'Helm failed'] =
    CAUSES.find(([pattern]) => pattern.test(said)) ?? [];
  if (secretKeys.length === 0)
    return { status, message: `${cause}: ${said.replace(/\s+/g, ' ')}` };
  const shown =
    status === 'values-schema-violation'
      ? violationsBeside(new Set(secretKeys), said)
      : [];
  return {
    status,
    message: `${[cause, ...shown].join('; ')}. Helm's message may quote a Secret, so it is in Secret ${errorSecretName(app)}`,
    withheld: said,
  };
}

/** A subchart's paths start at its own values, so keys are compared one by one. */
function violationsBeside(secretKeys: Set<string>, said: string): string[] {
  return [...said.matchAll(/^\s*- (at '\/([\w./-]+)': .*)$/gm)]
    .filter(([, , path]) => !path.split('/').some(key => secretKeys.has(key)))
    .map(([, line]) => line);
}
