import type { Finding } from './Manifest';

/**
 * Refuses a field that the CRD stores and no renderer acts on. Ignoring it
 * could leave a workload without a protection that its owner asked for.
 */
export function notSupported(field: string, value: unknown): Finding[] {
  const unused =
    !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return unused
    ? []
    : [
        {
          field,
          message: 'is not supported by this version of Berth; remove it',
        },
      ];
}
