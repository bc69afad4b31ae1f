import type { KubeObject } from '@berth/kube';

type Metadata = KubeObject['metadata'];

const INSTANCE = 'app.kubernetes.io/instance';
const ARGO_INSTANCE = 'argocd.argoproj.io/instance';
const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const HELM_RELEASE = 'meta.helm.sh/release-name';
const MARKS =
  /^(kubectl\.kubernetes\.io\/|argocd\.argoproj\.io\/(tracking-id|instance|installation-id)$|(kustomize|helm)\.toolkit\.fluxcd\.io\/name(space)?$)/;

/** The names under which Argo CD writes. The cache must keep them. */
export const ARGO_FIELD_MANAGERS = [
  'argocd-controller',
  'argocd-application-controller',
];

/** Whether `kubectl`, Helm, Argo CD or Flux keeps its own books in this label or annotation of the object. */
export function isMark(key: string, metadata: Metadata): boolean {
  return key === INSTANCE
    ? Boolean(metadata.annotations?.[HELM_RELEASE]) || hasArgoLabel(metadata)
    : MARKS.test(key);
}

/** The tool that would undo a write, by the marks that it leaves. */
export function managerOf({
  metadata,
}: KubeObject): 'Argo CD' | 'Flux' | undefined {
  const { labels = {}, annotations = {} } = metadata;
  if (
    labels['kustomize.toolkit.fluxcd.io/name'] ||
    labels['helm.toolkit.fluxcd.io/name']
  )
    return 'Flux';
  return annotations[TRACKING_ID] ||
    labels[ARGO_INSTANCE] ||
    hasArgoLabel(metadata)
    ? 'Argo CD'
    : undefined;
}

/** The name of the Argo CD Application that the marks point to. They have its namespace in front, unless that is Argo CD's own. */
export function argoApplicationOf({ labels, annotations }: Metadata) {
  const instance =
    annotations?.[TRACKING_ID]?.split(':')[0] ??
    labels?.[ARGO_INSTANCE] ??
    labels?.[INSTANCE];
  return instance?.split('_').at(-1);
}

/**
 * Authors set the instance label too. It is Argo CD's where it repeats the name
 * in the tracking id, or, as before Argo CD 3.0, is all that Argo CD left on an object that it wrote.
 */
function hasArgoLabel({ labels, annotations, managedFields }: Metadata) {
  const instance = labels?.[INSTANCE];
  if (!instance || labels[ARGO_INSTANCE]) return false;
  const trackingId = annotations?.[TRACKING_ID];
  return trackingId
    ? String(trackingId).split(':')[0].slice(0, 63) === instance
    : Array.isArray(managedFields) &&
        managedFields.some(each =>
          ARGO_FIELD_MANAGERS.includes(each?.manager ?? ''),
        );
}
