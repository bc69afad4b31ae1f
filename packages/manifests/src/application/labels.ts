import type { Metadata } from '../Manifest';
import { versionOf } from './image';
import type { Application } from './schema';

export const APP_NAME_LABEL = 'application.skiperator.no/app-name';
export const APP_NAMESPACE_LABEL = 'application.skiperator.no/app-namespace';

/** Argo CD must not prune what it did not make. */
export const GENERATED_ANNOTATIONS = {
  'argocd.argoproj.io/sync-options': 'Prune=false',
};

/** On every object of the Application, and on no other's. */
export function applicationLabels({
  metadata,
}: Application): Record<string, string> {
  return {
    'app.kubernetes.io/managed-by': 'skiperator',
    'app.kubernetes.io/name': metadata.name,
    'skiperator.kartverket.no/controller': 'application',
    'application.skiperator.no/app': metadata.name,
    [APP_NAME_LABEL]: metadata.name,
    [APP_NAMESPACE_LABEL]: metadata.namespace ?? '',
  };
}

export function podSelector(app: Application): Record<string, string> {
  return { app: app.metadata.name };
}

export function versionedLabels(app: Application): Record<string, string> {
  return {
    ...podSelector(app),
    'app.kubernetes.io/version': versionOf(app.spec.image),
  };
}

/** The identity labels come last, so that `spec.labels` cannot forge them. */
export function labelsOf(
  app: Application,
  specific: Record<string, string> = {},
): Record<string, string> {
  return { ...specific, ...app.spec.labels, ...applicationLabels(app) };
}

export function metadataOf(
  app: Application,
  labels?: Record<string, string>,
): Metadata {
  const { name, namespace } = app.metadata;
  return {
    name,
    namespace,
    labels: labelsOf(app, labels),
    annotations: GENERATED_ANNOTATIONS,
  };
}
