import { owns, type Owner, type WatchCache } from '@berth/kube';
import {
  APP_NAMESPACE_LABEL,
  KINDS,
  ROUTING_NAMESPACE_LABEL,
  type Manifest,
} from '@berth/manifests';
import { scopeOf } from '../scopes';
import { ofKind } from './gatewayObjects';
import type { Withheld } from './hostClaims';

type IstioGateway = Manifest<{
  spec: { servers: { hosts: string[]; tls?: { credentialName: string } }[] };
}>;

/** The two forms of a generated certificate's name. Its Secret outlives it, so the name alone must tell. */
const GENERATED_NAME = /-ingress-[0-9a-f]{8,16}$|^.{54}-[0-9a-f]{8}$/;

/**
 * The hosts whose Istio Gateway would serve another tenant's certificate. All
 * tenants' are in one namespace, where `a-b/c` and `a/b-c` join to one name,
 * and `host+secret` can name any.
 */
export async function foreignCertificates(
  owner: Owner,
  objects: Manifest[],
  namespace: string,
  cache: WatchCache,
): Promise<Withheld[]> {
  const [certificates] = await cache.synced(scopeOf(KINDS.certificate));
  const wanted = ofKind(KINDS.certificate, objects)
    .filter(({ metadata }) => metadata.namespace === namespace)
    .map(({ metadata }) => metadata.name);
  return ofKind<IstioGateway>(KINDS.istioGateway, objects)
    .flatMap(({ spec }) => spec.servers)
    .flatMap(({ hosts: [host], tls }) => {
      if (!tls) return [];
      const name = tls.credentialName;
      const live = certificates.get(name, namespace);
      if (wanted.includes(name)) {
        const message = `${host}: the name of its Certificate, ${namespace}/${name}, is taken by another resource; rename this one`;
        return live && !owns(owner, live) ? [{ host, message }] : [];
      }
      const labels = live?.metadata.labels ?? {};
      const tenant =
        labels[APP_NAMESPACE_LABEL] ?? labels[ROUTING_NAMESPACE_LABEL];
      const isForeign = live
        ? tenant !== owner.resource.metadata.namespace
        : GENERATED_NAME.test(name);
      const message = `${host}: ${name} is the name of a certificate generated for others; name a Secret of your own`;
      return isForeign ? [{ host, message }] : [];
    });
}
