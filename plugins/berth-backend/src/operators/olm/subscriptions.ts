import type { CatalogSource, Subscription } from '@berth/manifests';
import type { OperatorPackageRef } from '@berth/plugin-berth-common';

export function packageRefOf({ spec }: Subscription) {
  return {
    name: spec.name,
    catalog: spec.source,
    catalogNamespace: spec.sourceNamespace,
  };
}

export function sourceOf(
  sources: CatalogSource[],
  { catalog, catalogNamespace }: OperatorPackageRef,
): CatalogSource | undefined {
  return sources.find(
    ({ metadata }) =>
      metadata.name === catalog && metadata.namespace === catalogNamespace,
  );
}

export const isManual = ({ spec }: Subscription) =>
  spec.installPlanApproval === 'Manual';

export const planNameOf = ({ status }: Subscription) =>
  (status?.installPlanRef ?? status?.installplan)?.name;

/** The CSVs that a Subscription answers for: the installed one, then its target. */
export const csvNamesOf = ({ status }: Subscription) => [
  ...new Set([status?.installedCSV || [], status?.currentCSV || []].flat()),
];
