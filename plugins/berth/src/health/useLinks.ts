import { useRouteRef } from '@backstage/core-plugin-api';
import { deployableType } from '@berth/manifests';
import type { HealthItem } from '@berth/plugin-berth-common';
import { useSelfService } from '../api/useSelfService';
import { applicationPages } from '../applications/paths';
import { operatorPages } from '../operators/paths';
import { projectPages } from '../projects/paths';
import { addressBelow, externalRoutes } from '../routes';

export type Named = Pick<HealthItem, 'cluster' | 'type' | 'object' | 'project'>;

/** Where the portal has mounted the pages. One that it leaves out is `undefined`. */
export function useMountedPages() {
  return {
    overview: useRouteRef(externalRoutes.overviewLink)?.(),
    projects: useRouteRef(externalRoutes.projectsLink)?.(),
    applications: useRouteRef(externalRoutes.applicationsLink)?.(),
    charts: useRouteRef(externalRoutes.layeredConfigLink)?.(),
    operators: useRouteRef(externalRoutes.operatorsLink)?.(),
  };
}

/** Gives the address of a thing's own page. What has none, as on a read-only cluster, opens in the Overview. */
export function useLinks(): (item: Named) => string | undefined {
  const mounted = useMountedPages();
  const selfService = useSelfService();
  return item => {
    const { cluster, object } = item;
    return (
      (selfService.includes(cluster) && ownPageOf(item, mounted)) ||
      (mounted.overview &&
        addressBelow(mounted.overview, [], { cluster, ...object }))
    );
  };
}

function ownPageOf(
  { cluster, type, object, project }: Named,
  {
    projects,
    applications,
    charts,
    operators,
  }: ReturnType<typeof useMountedPages>,
): string | undefined {
  const { name, namespace = '' } = object;
  switch (type) {
    case 'Workload':
      return undefined;
    case 'Project':
      return (
        projects && projectPages(projects).project(cluster, project ?? name)
      );
    case 'HelmApp':
      return charts && addressBelow(charts, [namespace, name], { cluster });
    case 'HelmRelease':
      return (
        charts && addressBelow(charts, [namespace, name, 'flux'], { cluster })
      );
    case 'Operator':
      return (
        operators &&
        operatorPages(operators, cluster).operator({ namespace, name })
      );
    case 'OperatorApp':
      return (
        operators &&
        operatorPages(operators, cluster).app({
          ...object,
          kindName: `${object.kind}.${object.apiVersion.split('/')[0]}`,
        })
      );
    default: {
      const kind = deployableType(object.kind)?.kind;
      return (
        applications &&
        kind &&
        applicationPages(applications).detail({
          cluster,
          namespace,
          kind,
          name,
        })
      );
    }
  }
}
