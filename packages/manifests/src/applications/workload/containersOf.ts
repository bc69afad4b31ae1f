import type { Application } from '../application/schema';
import type { ContainerSpec } from './containerSchema';

export type WithContainers = ContainerSpec &
  Pick<Application['spec'], 'extraContainers'>;

/** The main container and the extra ones, each after its field. */
export function containersOf(spec: WithContainers): [string, ContainerSpec][] {
  const all = [spec, ...(spec.extraContainers ?? [])];
  return all.map((one, at) => [
    at ? `spec.extraContainers.${at - 1}` : 'spec',
    one,
  ]);
}
