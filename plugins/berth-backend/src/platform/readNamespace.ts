import { InputError } from '@backstage/errors';
import { isNamespaceName } from '@berth/manifests';

export function readNamespace(name = ''): string {
  if (isNamespaceName(name)) return name;
  throw new InputError(
    `${JSON.stringify(name)} is not the name of a namespace`,
  );
}
