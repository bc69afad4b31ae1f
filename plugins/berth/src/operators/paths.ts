import { createContext, useContext } from 'react';
import { useRouteRef } from '@backstage/core-plugin-api';
import type { OperatorPackageRef } from '@berth/plugin-berth-common';
import { useParams, useSearchParams } from 'react-router-dom';
import { addressBelow, routes } from '../routes';

/** The name of the cluster that the pages are about. */
export const ClusterContext = createContext('');

export const useCluster = () => useContext(ClusterContext);

interface AppAddress {
  kindName: string;
  name: string;
  namespace?: string;
}

/** What the routes take of the operator that the URL names. */
export function useOperatorInput() {
  const { namespace = '', name = '' } = useParams();
  return { cluster: useCluster(), namespace, name };
}

/** The same for an operator app. */
export function useAppInput() {
  const { kind = '', name = '' } = useParams();
  const namespace = useSearchParams()[0].get('namespace') || undefined;
  return { cluster: useCluster(), kind, name, query: { namespace } };
}

export function usePages() {
  return operatorPages(useRouteRef(routes.operators)(), useCluster());
}

/** The addresses of the pages about a cluster, where they are mounted at `base`. */
export function operatorPages(base: string, cluster: string) {
  const page = (...parts: string[]) => addressBelow(base, parts, { cluster });
  return {
    packages: page(),
    installed: page('installed'),
    sources: page('sources'),
    catalog: page('catalog'),
    apps: page('apps'),
    package: ({ catalogNamespace, catalog, name }: OperatorPackageRef) =>
      page('packages', catalogNamespace, catalog, name),
    operator: ({ namespace, name }: { namespace: string; name: string }) =>
      page('installed', namespace, name),
    create: (kindName: string) => page('catalog', kindName),
    app: ({ kindName, name, namespace }: AppAddress, ...below: string[]) =>
      addressBelow(base, ['apps', kindName, name, ...below], {
        cluster,
        namespace,
      }),
  };
}
