import { LabelSelector } from '@berth/kube';
import { APP_NAME_LABEL, defaultRenderContext } from '@berth/manifests';
import type { FeatureContext } from '../FeatureContext';
import { applicationController } from './applicationController';

export function registerApplications(context: FeatureContext): void {
  // An Application belongs to the component whose id is its name, with no label to add.
  context.tabSources.push((cluster, id) =>
    cluster.switchedOn
      ? LabelSelector.fromLabels({ [APP_NAME_LABEL]: id })
      : undefined,
  );
  for (const cluster of context.clusters.all) {
    const brakes = cluster.brakesOf('applications');
    if (brakes)
      cluster.controllers.add(
        applicationController(
          defaultRenderContext({
            settings: cluster.settings.applications,
            serves: () => false,
          }),
        ),
        brakes,
      );
  }
}
