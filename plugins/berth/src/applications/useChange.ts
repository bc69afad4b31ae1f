import type { DeployablePreview } from '@berth/plugin-berth-common';
import { useBerth } from '../api/berthApiRef';
import { useResourceEdit } from '../delivery/useResourceEdit';
import type { Draft, Edit, EditOptions } from '../editor';
import type { DeployableProps } from './DeployablePage';

/** An edit of a deployable that exists. */
export function useChange(
  { address, details, refresh }: DeployableProps,
  options: Partial<EditOptions<Draft, DeployablePreview, unknown>>,
): Edit<Draft, DeployablePreview> {
  const berth = useBerth();
  const inputOf = (manifest: Draft, version?: string) => ({
    ...address,
    body: { manifest, version: version! },
  });
  return useResourceEdit({
    place: address,
    managed: details,
    stored: details,
    refresh,
    preview: (draft, version) =>
      berth.call('previewDeployable', inputOf(draft, version)),
    save: (draft, version, write) =>
      write('replaceDeployable', inputOf(draft, version)),
    ...options,
  });
}
