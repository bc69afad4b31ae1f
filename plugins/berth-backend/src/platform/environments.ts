import type { Settings } from './config/settings';

export interface Environment {
  name: string;
  cluster: string;
  /** In a project's `namespaces`. */
  key: string;
}

/** In their order. */
export function environmentsIn({ environments = [] }: Settings): Environment[] {
  return environments.map(({ name, cluster, namespace: key = name }) => ({
    name,
    cluster,
    key,
  }));
}

export function namespaceIn({ key }: Environment, project: string): string {
  return `${project}-${key}`;
}
