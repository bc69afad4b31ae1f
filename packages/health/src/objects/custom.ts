import type { Item } from './types';

const GROUPS = {
  HTTPRoute: 'gateway.networking.k8s.io',
  VirtualService: 'networking.istio.io',
  Route: 'route.openshift.io',
  Certificate: 'cert-manager.io',
};

export interface Condition {
  type: string;
  status?: string;
  reason?: string;
  message?: string;
  observedGeneration?: number;
  lastTransitionTime?: string;
}

export function isCustom({ type, object }: Item, kind: keyof typeof GROUPS) {
  return (
    type === 'customresources' &&
    object.kind === kind &&
    typeof object.apiVersion === 'string' &&
    object.apiVersion.startsWith(`${GROUPS[kind]}/`)
  );
}

/** Nothing has checked the shape, so read it within `Inventory.read`. */
export function specOf<Spec>({ object }: Item): Spec {
  return ((object as { spec?: unknown }).spec ?? {}) as Spec;
}

/** Nothing has checked the shape, so read it within `Inventory.read`. */
export function reportOf<Status>({ object }: Item): Status {
  return ((object as { status?: unknown }).status ?? {}) as Status;
}
