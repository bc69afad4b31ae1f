import {
  createExternalRouteRef,
  createRouteRef,
} from '@backstage/core-plugin-api';

export const routes = {
  overview: createRouteRef({ id: 'berth-overview' }),
  projects: createRouteRef({ id: 'berth-projects' }),
  paasConfig: createRouteRef({ id: 'berth-paas-config' }),
  applications: createRouteRef({ id: 'berth-applications' }),
  operators: createRouteRef({ id: 'berth-operators' }),
  clusters: createRouteRef({ id: 'berth-clusters' }),
  layeredConfig: createRouteRef({ id: 'berth-layered-config' }),
};

const linkTo = (route: keyof typeof routes) =>
  createExternalRouteRef({
    id: `berth-${route}-link`,
    optional: true,
    defaultTarget: `berth.${route}`,
  });

/** For links from one page to another, which the portal may have left out. */
export const externalRoutes = {
  overviewLink: linkTo('overview'),
  projectsLink: linkTo('projects'),
  applicationsLink: linkTo('applications'),
  layeredConfigLink: linkTo('layeredConfig'),
  operatorsLink: linkTo('operators'),
};

/** An address below the page that is mounted at `base`, which may be the portal's root. */
export function addressBelow(
  base: string,
  parts: string[],
  query: Record<string, string | undefined> = {},
): string {
  const path = [base.replace(/\/$/, ''), ...parts.map(encodeURIComponent)];
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([key, value]) =>
      value ? [[key, value]] : [],
    ),
  ).toString();
  return (path.join('/') || '/') + (search && `?${search}`);
}
