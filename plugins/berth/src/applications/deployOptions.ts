import type { ApplicationOptions } from '@berth/plugin-berth-common';

export const hasNamespaces = ({ namespaces }: ApplicationOptions) =>
  namespaces.length > 0;

export const NOWHERE = 'You may not deploy to any namespace';
