import type { Finding } from '../../core/Manifest';
import { oncePer } from '../../core/memoize';
import { checkLabels, entryOf } from '../../core/names';
import { LABEL_SETS, type PaasConfig } from '../paas-config/schema';
import { asText, fromJson } from '../template/values';
import { PAAS, type Paas } from './schema';
import { expandFor } from './templating';

type LabelSet = (typeof LABEL_SETS)[number];
type Labels = Record<string, string>;

/** Namespace labels that decide what a pod may do, or whom the cluster trusts. */
const GUARDED =
  /^(pod-security\.kubernetes\.io|kubernetes\.io|([^/]*\.)?security\.openshift\.io|openshift\.io)\//;

/** What the templates say for a Paas with nothing in it: only that is the administrator's word alone. */
const guardedLabels = oncePer((config: PaasConfig): Labels => {
  const blank = { ...PAAS, metadata: { name: '' }, spec: { quota: {} } };
  const entries = Object.entries(
    config.spec.templating?.namespaceLabels ?? {},
  ).flatMap(([name, template]) => {
    try {
      return Object.entries(labelsFrom({ [name]: template }, blank, config));
    } catch {
      // It needs something of a Paas, so it fixes no label.
      return [];
    }
  });
  return Object.fromEntries(entries.filter(([key]) => GUARDED.test(key)));
});

/** The labels that the PaasConfig's templates give one kind of object. Throws if one fails. */
export function templatedLabels(
  set: LabelSet,
  paas: Paas,
  config: PaasConfig,
): Labels {
  const labels = labelsFrom(config.spec.templating?.[set], paas, config);
  return set === 'namespaceLabels'
    ? { ...labels, ...guardedLabels(config) }
    : labels;
}

export function checkTemplatedLabels(
  paas: Paas,
  config: PaasConfig,
): Finding[] {
  return LABEL_SETS.flatMap(set => {
    let labels: Labels;
    try {
      labels = labelsFrom(config.spec.templating?.[set], paas, config);
    } catch (error) {
      const message = `in the PaasConfig's ${set}, ${(error as Error).message}`;
      return { field: 'metadata', message };
    }
    const fixed = set === 'namespaceLabels' ? guardedLabels(config) : labels;
    return Object.entries(labels).flatMap(([key, value]) => {
      const field =
        entryOf(paas.metadata.labels, key) === undefined
          ? 'metadata'
          : `metadata.labels.${key}`;
      const subject = `through the PaasConfig's ${set}, the label ${JSON.stringify(key.slice(0, 100))}`;
      if (GUARDED.test(key) && fixed[key] !== value)
        return {
          field,
          message: `${subject} would be set by the Paas; only an administrator may set it`,
        };
      return checkLabels(field, { [key]: value }).map(({ message }) => ({
        field,
        message: `${subject} ${message}`,
      }));
    });
  });
}

export function labelsFrom(
  templates: Labels | undefined,
  paas: Paas,
  config: PaasConfig,
): Labels {
  // A named template comes after the nameless one, which usually copies the tenant's own labels.
  return Object.fromEntries(
    Object.entries(templates ?? {})
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([name, template]) =>
        expandFor(paas, config, { name, template }),
      )
      .map(([key, value]) => [key, asText(fromJson(value))]),
  );
}
