import { hasStatus, TerminalError, type Live } from '@berth/kube';
import {
  readDeployable,
  typeOf,
  type Deployable,
  type Finding,
  type Plan,
  type RenderContext,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import type { Writer } from '../../platform/editing/Writer';
import { contestedHosts } from '../controller/hosts/hostClaims';
import { checkMesh } from '../controller/hosts/planWithHosts';
import { hostsClaimedBy, type Exposed } from '../controller/resources';
import { renderContextOf } from '../renderContextOf';

/** After any other, so that no edit takes a hostname away from who has it. */
const LAST = '9999';

/** What the controller would make of a resource. */
export interface Outlook {
  context: RenderContext;
  /** Absent if the resource has a fault, or names what is not there yet. */
  plan?: Plan;
  /** Why it has no plan. */
  obstacles: Finding[];
  /** Why it would not work. */
  refusals: Finding[];
}

/** `after` is the reply to a dry run as the caller, which has shown that they may write there. */
export async function foresee(
  cluster: Cluster,
  trial: Writer,
  { before, after }: { before?: Live<Deployable>; after: Live<Deployable> },
): Promise<Outlook> {
  const context = await renderContextOf(cluster, after);
  const obstacles = obstaclesOf(after, context);
  const plan = planOf(after, context);
  if (!plan || !cluster.brakesOf('applications'))
    return { context, plan, obstacles, refusals: [] };
  const refusalsOf = async (resource: Live<Deployable>, made?: Plan) => [
    ...(await hostRefusals(cluster, context, resource, before)),
    ...(await objectRefusals(trial, made?.objects ?? [])),
  ];
  const found = await refusalsOf(after, plan);
  // A fault that it has already does not hold back an edit, so that it can still be scaled or paused.
  const old =
    found.length > 0 && before?.spec
      ? await refusalsOf(before, planOf(before, context))
      : [];
  const refusals = found.filter(
    ({ message }) => !old.some(each => each.message === message),
  );
  return { context, plan, obstacles, refusals };
}

export function planOf(resource: Deployable, context: RenderContext) {
  return obstaclesOf(resource, context).length === 0
    ? typeOf(resource).plan(resource, context)
    : undefined;
}

function obstaclesOf(resource: Deployable, context: RenderContext): Finding[] {
  const { findings } = readDeployable(resource);
  return findings.length > 0
    ? findings
    : (typeOf(resource).missing?.(resource, context) ?? []);
}

async function hostRefusals(
  { cache }: Cluster,
  context: RenderContext,
  resource: Live<Deployable>,
  before: Deployable | undefined,
): Promise<Finding[]> {
  if (resource.kind === 'SKIPJob') return [];
  const asked = {
    ...resource,
    metadata: { ...resource.metadata, creationTimestamp: LAST },
  } as Live<Exposed>;
  try {
    checkMesh(asked, context);
  } catch (error) {
    if (!(error instanceof TerminalError)) throw error;
    return [{ field: '', message: error.message }];
  }
  const had = before?.spec ? hostsClaimedBy(before) : [];
  const field =
    resource.kind === 'Routing' ? 'spec.hostname' : 'spec.ingresses';
  const { withheld } = await contestedHosts(asked, context.site, cache);
  return withheld
    .filter(({ host }) => !had.includes(host))
    .map(({ message }) => ({
      field,
      message: message.replace('the older ', ''),
    }));
}

/**
 * The API server has the last word on what Berth's own rules miss. It checks an object before
 * it finds the name taken, so a dry run of a create does for an edit too. What the caller
 * may not create goes unchecked.
 */
async function objectRefusals(
  trial: Writer,
  objects: Plan['objects'],
): Promise<Finding[]> {
  const found = await Promise.all(
    objects.map(object =>
      trial.create(object).then(
        () => [],
        error => {
          if (hasStatus(error, 403, 404, 409)) return [];
          if (!hasStatus(error, 400, 422)) throw error;
          const causes = error.causes.map(
            ({ field = '', message }) => `${lastPartOf(field)}${message}`,
          );
          return [
            {
              field: '',
              message: `The cluster would refuse its ${object.kind}: ${[...new Set(causes)].join('; ') || error.message}`,
            },
          ];
        },
      ),
    ),
  );
  return found.flat();
}

/** Such as `livenessProbe.successThreshold: `. The whole path is of an object that the user did not write. */
function lastPartOf(field: string): string {
  const short = field.replace(
    /^(spec\.(jobTemplate\.|template\.)?)+((init)?containers\[\d+\]\.)?/i,
    '',
  );
  return short && `${short}: `;
}
