import { KINDS } from '../site/kinds';
import type { RenderContext } from '../site/RenderContext';
import type { Draft } from '../workload/Plan';
import { certificates, entranceOf, type Exposure } from './Exposure';

export function plainIngresses(
  exposure: Exposure,
  { site, cluster }: RenderContext,
): Draft[] {
  const { hosts, routes, names } = exposure;
  const paths = routes.map(({ pathPrefix = '/', service, port }) => ({
    path: pathPrefix,
    pathType: 'Prefix',
    backend: { service: { name: service, port: { number: port } } },
  }));
  const issues = cluster.serves(KINDS.certificate);
  return [
    ...certificates(exposure, site),
    ...hosts.map(({ name: host, secret }) => {
      const secretName = secret ?? (issues && names.certificate(host));
      return {
        ...KINDS.ingress,
        metadata: {
          name: names.forHost(host),
          annotations: site.ingress.annotations,
        },
        spec: {
          ingressClassName: entranceOf(host, site).className,
          tls: secretName ? [{ hosts: [host], secretName }] : undefined,
          rules: [{ host, http: { paths } }],
        },
      };
    }),
  ];
}
