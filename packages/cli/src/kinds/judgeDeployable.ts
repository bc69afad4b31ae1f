import {
  deployableType,
  missingConfig,
  typeOf,
  withDefaults,
  type Deployable,
  type Manifest,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import type { Problem } from '../Problem';
import { errorsOf, warningsFor, type Verdict } from './Verdict';
import type { World } from './World';

export function judgeDeployable(
  source: Source<Deployable>,
  world: World,
): Verdict {
  const resource: Deployable = source.manifest;
  const type = typeOf(resource);
  const findings = type.validate(resource);
  if (findings.length > 0) return { problems: errorsOf(source, findings) };
  const missing = type.missing?.(resource, world.renderContext) ?? [];
  if (missing.length > 0)
    return { problems: [], lacking: errorsOf(source, missing) };
  const { objects, warnings } = type.plan(
    completed(resource, world),
    world.renderContext,
  );
  return { objects, problems: warningsFor(source, warnings) };
}

/** Input with no ConfigMap, or no Secret, in the namespace does not claim to have them all. */
export function judgeConfig(source: Source, world: World): Problem[] {
  const { kind, metadata, spec } = source.manifest as Deployable;
  const { namespace } = metadata;
  const warnings = (deployableType(kind)?.uses?.(spec) ?? []).flatMap(
    reference => {
      const type = { apiVersion: 'v1', kind: reference.kind };
      return world.hasAny(type, namespace)
        ? missingConfig(
            reference,
            world.find<{ data?: object }>(type, reference.name, namespace)
              ?.manifest,
          )
        : [];
    },
  );
  return warningsFor(source, warnings);
}

/** A resource with the defaults that its controller stores in its spec. */
export function completed<T extends Manifest>(
  resource: T,
  { renderContext }: World,
): T {
  const writeBack = deployableType(resource.kind)?.writeBack;
  if (!writeBack) return resource;
  const { cluster, site } = renderContext;
  const labels = cluster.namespaceLabels(resource.metadata.namespace!);
  const { spec } = writeBack(resource as Manifest as Deployable, labels, site);
  return withDefaults(resource, { spec });
}
