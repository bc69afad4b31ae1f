import type { Finding } from '../Manifest';
import { checkLabels, checkName } from '../names';
import { notSupported } from '../notSupported';
import { checkQuantities } from '../quantity/quantity';
import { parseImage } from './image';
import { checkReplicas } from './scaling';
import { UNSUPPORTED_FIELDS, type Application } from './schema';

/** Every rule that an Application of the right shape breaks. The controller and the form both ask this. */
export function validateApplication({
  metadata,
  spec,
}: Application): Finding[] {
  const findings = [
    ...checkName('metadata.name', metadata.name),
    ...checkReplicas(spec.replicas),
    ...checkQuantities('spec.resources.limits', spec.resources?.limits),
    ...checkQuantities('spec.resources.requests', spec.resources?.requests),
    ...checkLabels('spec.labels', spec.labels),
    ...UNSUPPORTED_FIELDS.flatMap(field =>
      notSupported(`spec.${field}`, spec[field]),
    ),
  ];
  if (!parseImage(spec.image)) {
    findings.push({
      field: 'spec.image',
      message:
        'is not an image reference; write it like registry.example.com/shop/web:1.4.2, with the repository in lower case',
    });
  }
  if (spec.port < 1 || spec.port > 65535) {
    findings.push({
      field: 'spec.port',
      message: `${spec.port} is not a port; use 1 to 65535`,
    });
  }
  return findings;
}
