import { restartsOf, WATCHED, type Item } from '@berth/health';
import { sameKind, type ObjectRef } from '@berth/kube';
import type { Health } from '@berth/plugin-berth-common';
import type { HealthServices } from '../HealthQuery';
import { Lookout, type LookoutOptions } from '../Lookout';
import type { Sign } from './Course';

export interface Look {
  sign: Sign;
  /** The title of its worst problem. */
  problem?: string;
  parts: Item[];
  /** It looks like a plain workload, while the kind that it may belong to is not in sync. */
  mayBePart?: boolean;
}

/** One thing, as the caller may see it. A project is judged by its own faults: what runs in it has incidents of its own. */
export async function lookAt(
  services: HealthServices,
  options: LookoutOptions,
  ref: ObjectRef,
): Promise<Look> {
  const { cluster, caller } = options;
  if (!ref.namespace) {
    const projects = await services.projectsIn(cluster, caller);
    const project = projects?.named(ref.name);
    if (!project) return { sign: 'gone', parts: [] };
    const broken = project.findings.find(({ level }) => level === 'broken');
    const calm = project.verdict ? 'unsure' : 'well';
    return {
      sign: broken ? 'degraded' : calm,
      problem: broken?.title,
      parts: [],
    };
  }
  const lookout = new Lookout(services, options);
  const assessment = await lookout.assess(ref.namespace);
  const thing = assessment?.find(ref);
  if (thing) {
    const parts = [...thing.parts];
    const problem = thing.problems[0]?.title ?? thing.summary;
    const mayBePart = thing.item.type === 'Workload' && lookout.isCatchingUp;
    return { sign: signOf(thing, parts), problem, parts, mayBePart };
  }
  if (!assessment || lookout.isCatchingUp) return { sign: 'unsure', parts: [] };
  // A route to nowhere is a thing of its own only until it is mended.
  const exists = WATCHED.flatMap(({ type }): Item[] =>
    assessment.facts.inventory.all(type),
  ).some(
    ({ object }) => object.metadata.name === ref.name && sameKind(object, ref),
  );
  return { sign: exists ? 'well' : 'gone', parts: [] };
}

function signOf({ state }: Health, parts: Item[]): Sign {
  if (state === 'degraded') return state;
  if (state === 'progressing' || state === 'unknown') return 'unsure';
  return parts.some(
    ({ type, object }) => type === 'pods' && restartsOf(object) > 0,
  )
    ? 'restarted'
    : 'well';
}
