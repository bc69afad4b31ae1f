import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import {
  DEPLOYABLES,
  deployableType,
  isNamespaceName,
  OBJECT_NAME,
  type Deployable,
  type DeployableType,
} from '@berth/manifests';
import type { Visit } from '../../platform/http/Visit';

export interface Target extends Pick<DeployableType, 'apiVersion' | 'kind'> {
  namespace: string;
  name: string;
}

export function readType(kind: unknown): DeployableType {
  const type = deployableType(kind);
  if (type) return type;
  throw new InputError(
    `The kind must be one of ${DEPLOYABLES.map(each => each.kind).join(', ')}`,
  );
}

export function readTarget(params: Record<string, unknown>): Target {
  const { namespace, name } = params;
  const { apiVersion, kind } = readType(params.kind);
  if (
    !isNamespaceName(namespace) ||
    typeof name !== 'string' ||
    !OBJECT_NAME.test(name)
  )
    throw new InputError('The namespace or the name is malformed');
  return { apiVersion, kind, namespace, name };
}

export function notFound({ kind, name, namespace }: Target): Error {
  return new NotFoundError(`There is no ${kind} ${name} in ${namespace}`);
}

/** From the cache. The right is checked first, so a refusal does not tell whether it exists. */
export async function lookUp({
  caller,
  cluster,
  params,
}: Visit): Promise<Live<Deployable>> {
  const target = readTarget(params);
  const { namespace, name, ...type } = target;
  if (!(await caller.may(cluster, { ...type, namespace, verb: 'get' })))
    throw new NotAllowedError(
      `You may not read any ${type.kind} in ${namespace}`,
    );
  const found = await cluster.cache.find<Deployable>(type, name, namespace);
  if (!found) throw notFound(target);
  return found;
}
